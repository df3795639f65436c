import { language } from "./language.js";
import { MAP_PATH, mapParameters } from "./map-path.js";
import { say } from "./strings.js";

/** The app's data, asked of citu's server. Anything with these methods can stand in for it. */
export function serverSource() {
  // A map of a selection is a project of its own, served below the one that it came from.
  const below = MAP_PATH.map((name) => `maps/${encodeURIComponent(name)}/`).join("");
  const base = new URL(`../${below}api/`, import.meta.url);
  async function request(path, options, read = "json") {
    const headers = { "Citu-Language": language };
    const response = await fetch(new URL(path, base), { ...options, headers }).catch(() => {
      throw new Error(say.serverGone);
    });
    if (response.ok) return response[read]();
    // The server's own page says how to get in again.
    if (response.status === 403) location.reload();
    throw new Error(response.status === 400 ? (await response.json()).error : say.serverFailed);
  }
  const ask = (name, query = {}, signal) => request(`${name}?${new URLSearchParams(query)}`, { signal });
  const order = (name, body = {}) => request(name, { method: "POST", body: JSON.stringify(body) });
  return {
    state: () => ask("state"),
    map: () => ask("map"),
    branch: (region, withDots) => ask("branch", { region, dots: Number(withDots) }),
    lineage: (region) => ask("lineage", { region }),
    dot: (id) => ask("dot", { id }),
    entries: (region, offset) => ask("entries", { region, offset }),
    summary: (region) => ask("summary", { region }),
    reading: (id) => ask("reading", { id }),
    versions: (id) => ask("versions", { id }),
    restore: (id, version) => order("restore", { id, version }),
    search: (selection, offset) => ask("search", { selection, offset }),
    prepareSearch: () => order("prepare-search"),
    cells: (selection) => ask("cells", { selection }),
    cellEntries: (cell, selection, offset) => ask("cell-entries", { cell, selection, offset }),
    facets: () => ask("facets"),
    alike: (id) => ask("alike", { id }),
    spellings: (id, query) => ask("spellings", { id, query }),
    mentions: (selection, offset) => ask("mentions", { selection, offset }),
    allMentions: (selection) => ask("all-mentions", { selection }),
    columns: () => ask("columns"),
    leading: (region) => ask("leading", { selection: `region=${region}` }),
    colouring: (by, selection) => ask("colouring", { by, selection }),
    phrases: (selection, column) => ask("phrases", { selection, column }),
    network: (selection, column) => ask("network", { selection, column }),
    networkFile: (suffix, selection, column) => ask("network-file", { suffix, selection, column }),
    prepareTools: () => order("prepare-tools"),
    table: (selection, by, rows, phrases) =>
      ask("table", { selection, by, rows, phrases: JSON.stringify(phrases) }),
    timeline: (selection, unit, extra, phrases) =>
      ask("timeline", { selection, unit, extra, phrases: JSON.stringify(phrases) }),
    coverage: (selection) => ask("coverage", { selection }),
    suggestions: (query) => ask("suggestions", { query }),
    saveTheme: (name, newName, query) => order("save-theme", { name, newName, query }),
    removeTheme: (name) => order("remove-theme", { name }),
    sides: () => ask("sides"),
    comparison: (before, after, signal) => ask("comparison", { before, after }, signal),
    arrivals: () => ask("arrivals"),
    news: (signal) => ask("news", {}, signal),
    accounts: () => ask("accounts"),
    plan: (seeds, settings) => order("plan", { seeds, settings }),
    start: (seeds, settings) => order("start", { seeds, settings }),
    upload: (file, choices) =>
      request(`upload?${new URLSearchParams({ name: file.name, ...choices })}`, {
        method: "POST",
        body: file,
      }),
    update: (acceptChanges = false) => order("update", { acceptChanges }),
    redraw: (unit) => order("redraw", { unit }),
    stop: () => order("stop"),
    rebuild: () => order("rebuild"),
    cancel: () => order("cancel"),
    corrections: () => ask("corrections"),
    count: (selection) => ask("count", { selection }),
    correct: (edit) => order("correct", edit),
    undo: (number) => order("undo", { number }),
    planNaming: (request) => order("plan-naming", request),
    startNaming: (request) => order("start-naming", request),
    watchNaming: () => ask("naming"),
    cancelNaming: () => order("cancel-naming"),
    submaps: () => ask("submaps"),
    mapSelection: (selection) => order("map-selection", { selection }),
    deleteMap: (name) => order("delete-map", { name }),
    startExport: (suffix, selection) => order("start-export", { suffix, selection, language }),
    watchExport: (ticket) => ask("export", { ticket }),
    cancelExport: (ticket) => order("cancel-export", { ticket }),
    exportAddress: (ticket) => new URL(`download?ticket=${ticket}`, base).href,
    workbook: (sheet) => request("workbook", { method: "POST", body: JSON.stringify(sheet) }, "blob"),
    experiment: new URL(`experiment.html?${mapParameters(MAP_PATH)}`, import.meta.url).href,
    trial: () => ask("trial"),
    judge: (judgement) => order("judge", judgement),
  };
}
