// The page of the blind experiment: waits for the methods, then shows one document after another.

import { element } from "../dom.js";
import { MAP_PATH, mapParameters, PROJECT } from "../map-path.js";
import { serverSource } from "../server-source.js";
import { topBar } from "../top-bar.js";
import { say } from "./experiment-strings.js";
import { TrialView } from "./trial-view.js";

const POLL_MS = 500;

class ExperimentPage {
  #saved = Promise.resolve();

  constructor(root, source) {
    this.source = source;
    const href = `${PROJECT ? "project.html" : "../../"}?${mapParameters(MAP_PATH)}`;
    const name = element("span", { class: "project" }, say.compareMethods);
    const bar = topBar(root, [name, element("a", { href }, say.backToMap)]);
    this.notice = element("div", { class: "notice", role: "alert", hidden: "" });
    this.progress = element("progress", { "aria-label": say.waiting });
    this.waiting = element(
      "section",
      { class: "waiting", hidden: "" },
      element("h1", { role: "status" }, say.waiting),
      element("p", {}, say.waitingWhy),
      this.progress,
    );
    this.main = element("main", { class: "experiment" });
    root.append(bar, this.notice, this.waiting, this.main);
  }

  async load() {
    const { waiting, share, trial, judged, scores } = await this.source.trial();
    this.waiting.hidden = !waiting;
    this.main.hidden = waiting;
    if (waiting) {
      if (share) this.progress.value = share;
      setTimeout(() => this.load().catch(this.warn), POLL_MS);
      return;
    }
    const view = trial && new TrialView(trial, judged + 1, (judgement) => this.#save(judgement));
    const opening = [element("h1", {}, say.heading), element("p", {}, trial ? say.purpose : say.finished)];
    const column = element(
      "div",
      { class: "column" },
      element("header", {}, opening),
      view?.text,
      results(judged, scores),
    );
    this.main.replaceChildren(...[column, view?.ballot].filter(Boolean));
    if (judged) view?.focus();
  }

  /** One after another, so that an earlier click cannot overwrite a later one. */
  #save(judgement) {
    this.#saved = this.#saved
      .then(async () => {
        await this.source.judge(judgement);
        this.notice.hidden = true;
        if (judgement.final) await this.load();
      })
      .catch(this.warn);
    return this.#saved;
  }

  warn = (error) => {
    this.waiting.hidden = true;
    this.notice.hidden = false;
    this.notice.textContent = error.message;
  };
}

function results(judged, scores) {
  if (!judged) return element("p", { class: "hint" }, say.noResults);
  const percent = (share) => element("td", {}, `${(100 * share).toFixed(1)}%`);
  const rows = Object.entries(scores).map(([method, { offered, wrong, precision, recall, f1 }]) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, method),
      element("td", {}, say.number(offered)),
      [wrong, precision, recall].map(percent),
      element("td", { class: "f1", style: `--share: ${f1}` }, f1.toFixed(2)),
    ),
  );
  const headings = say.columns.map((name) => element("th", { scope: "col" }, name));
  return element(
    "section",
    { class: "results" },
    element("h2", {}, say.results(judged)),
    element("table", {}, element("thead", {}, element("tr", {}, headings)), element("tbody", {}, rows)),
    element("p", { class: "hint" }, say.legend),
  );
}

const page = new ExperimentPage(document.querySelector(".citu"), serverSource());
page.load().catch(page.warn);
