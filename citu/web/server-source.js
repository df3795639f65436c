import { language } from "./language.js";
import { reworded } from "./server-messages.js";
import { say } from "./strings.js";

/** The app's data, asked of citu's server. Anything with these methods can stand in for it. */
export function serverSource(base) {
  async function request(path, options) {
    const headers = { "Citu-Language": language };
    const response = await fetch(new URL(path, base), { ...options, headers }).catch(() => {
      throw new Error(say.serverGone);
    });
    if (response.ok) return response.json();
    throw new Error(response.status === 400 ? reworded((await response.json()).error) : say.serverFailed);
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
    reading: (id) => ask("reading", { id }),
    search: (selection, offset) => ask("search", { selection, offset }),
    prepareSearch: () => order("prepare-search"),
    facets: () => ask("facets"),
    alike: (id) => ask("alike", { id }),
    spellings: (id, query) => ask("spellings", { id, query }),
    timeline: (selection) => ask("timeline", { selection }),
    sides: () => ask("sides"),
    comparison: (before, after, signal) => ask("comparison", { before, after }, signal),
    arrivals: () => ask("arrivals"),
    news: (signal) => ask("news", {}, signal),
    accounts: () => ask("accounts"),
    start: (seeds, settings) => order("start", { seeds, settings }),
    upload: (file, choices) =>
      request(`upload?${new URLSearchParams({ name: file.name, ...choices })}`, {
        method: "POST",
        body: file,
      }),
    update: () => order("update"),
    redraw: () => order("redraw"),
    stop: () => order("stop"),
    rebuild: () => order("rebuild"),
    cancel: () => order("cancel"),
    corrections: () => ask("corrections"),
    correct: (edit) => order("correct", edit),
    undo: (number) => order("undo", { number }),
    submaps: () => ask("submaps"),
    mapSelection: (selection) => order("map-selection", { selection }),
    deleteMap: (name) => order("delete-map", { name }),
    startExport: (suffix, selection) => order("start-export", { suffix, selection }),
    watchExport: (ticket) => ask("export", { ticket }),
    cancelExport: (ticket) => order("cancel-export", { ticket }),
    exportAddress: (ticket) => new URL(`download?ticket=${ticket}`, base).href,
    experiment: new URL("../web/experiment.html", base).href,
    trial: () => ask("trial"),
    judge: (judgement) => order("judge", judgement),
  };
}
