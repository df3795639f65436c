import { button, element } from "../dom.js";
import { say } from "../strings.js";

/** A running crawl or build: the whole screen until there is a map, then a strip above it. */
export class JobProgress {
  constructor(stop, cancel) {
    this.heading = element("h2", { role: "status" });
    this.detail = element("p", { class: "detail" });
    this.bar = element("progress");
    this.stop = button(say.stop, stop);
    this.cancel = button(say.cancel, cancel);
    this.hint = element("p", { class: "hint" });
    const parts = [this.heading, this.detail, this.bar, this.stop, this.cancel, this.hint];
    this.node = element("section", { class: "job", hidden: "" }, parts);
  }

  show({ job, build, lost, documents, waiting, firstMapAt }) {
    this.node.hidden = !job?.running;
    if (this.node.hidden) return;
    const building = job.step !== null;
    const crawling = job.stopping ? say.stopping : say.crawling;
    this.heading.textContent = building ? say.building : crawling;
    this.bar.ariaLabel = this.heading.textContent;
    this.detail.textContent = building
      ? [say.documents(documents), job.step].filter(Boolean).join(" · ")
      : say.gathered(documents, waiting);
    // Nobody knows how large a site is, so a crawl is measured only up to its first map.
    if (building) this.bar.value = job.share;
    else if (!build && documents) this.bar.value = documents / firstMapAt;
    else this.bar.removeAttribute("value");
    this.stop.hidden = !job.crawling;
    this.cancel.hidden = job.crawling;
    this.cancel.disabled = job.cancelled;
    this.stop.disabled = job.stopping;
    this.hint.textContent = lost ? say.restoring : job.crawling && !build ? say.firstMapAt(firstMapAt) : "";
  }
}
