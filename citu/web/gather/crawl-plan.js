import { element } from "../dom.js";
import { Latest, pause } from "../latest.js";

const TYPING_PAUSE = 200;

/** Says what a crawl of the typed seeds and options would cover, or what is wrong with them. */
export class CrawlPlan {
  node = element("div", { class: "crawl-plan", "aria-live": "polite" });
  #latest = new Latest();

  constructor(ask) {
    this.ask = ask;
  }

  async show(seeds, settings) {
    const signal = this.#latest.begin();
    await pause(TYPING_PAUSE);
    if (signal.aborted) return;
    const lines = seeds.length ? await this.ask(seeds, settings).catch((error) => [error.message]) : [];
    if (!signal.aborted) this.node.replaceChildren(...lines.map((line) => element("p", {}, line)));
  }
}
