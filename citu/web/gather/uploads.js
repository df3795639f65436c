import { CHINESE, element } from "../dom.js";
import { words } from "./upload-strings.js";

/** Takes files, asks what they leave open, and has them mapped. */
export class Uploads {
  #busy = false;
  #asking = new Set();
  #troubled = false;

  /** `upload(file, choices)` adds one file, and `build()` maps what is stored. */
  constructor(upload, build) {
    Object.assign(this, { upload, build });
    this.input = element("input", {
      type: "file",
      multiple: "",
      hidden: "",
      change: () => this.take([...this.input.files]),
    });
    this.choose = element("button", { type: "button", click: () => this.input.click() }, words.choose);
    this.list = element("ul", { "aria-live": "polite" });
    this.map = element(
      "button",
      { type: "button", class: "primary", hidden: "", click: () => this.#map() },
      words.map,
    );
    const offer = element(
      "div",
      { class: "offer" },
      this.choose,
      element("span", { class: "hint" }, words.kinds),
    );
    this.node = element("fieldset", { class: "files" }, this.input, offer, this.list, this.map);
  }

  /** Files that are dropped anywhere on `target` are taken. */
  catchDrops(target) {
    target.addEventListener(
      "dragover",
      (event) => event.dataTransfer.types.includes("Files") && event.preventDefault(),
    );
    target.addEventListener("drop", (event) => {
      if (!event.dataTransfer.files.length) return;
      event.preventDefault();
      this.take([...event.dataTransfer.files]);
    });
  }

  take(files) {
    this.input.value = ""; // so that the same file can be chosen again
    if (this.#busy || !files.length) return;
    const items = files.map((file) => element("li", {}, heading(file, words.waiting)));
    this.list.append(...items);
    this.#send(files.map((file, at) => [file, items[at], {}]));
  }

  /** The map follows at once unless there is something to read or to answer first. */
  async #send(queue) {
    this.#busy = this.node.disabled = true;
    for (const [file, item, choices] of queue) {
      item.replaceChildren(heading(file, words.reading));
      this.#asking.delete(item);
      try {
        this.#show(file, item, choices, await this.upload(file, choices));
      } catch (error) {
        this.#troubled = true;
        item.replaceChildren(heading(file, words.failed), element("p", { class: "remark" }, error.message));
      }
    }
    this.#busy = this.node.disabled = false;
    if (!this.#asking.size && !this.#troubled) await this.#map();
    else (this.list.querySelector("button") ?? (this.map.hidden ? this.choose : this.map)).focus();
  }

  #show(file, item, choices, report) {
    const again = (choice) => () => this.#send([[file, item, { ...choices, ...choice }]]);
    const answer = (name, choice) => element("button", { type: "button", click: again(choice) }, name);
    const answers = [
      ...(report.mayBeLines ? [answer(words.asLines, { lines: 1 })] : []),
      ...report.dateOrders.map((order) => answer(words.orders[order], { order })),
    ];
    const asks = report.preview.length > 0;
    const remarks = report.remarks.filter((remark) => !(asks && remark.includes("Its columns are")));
    item.replaceChildren(
      heading(file, words.outcome({ ...report, leftOut: report.leftOut - Number(asks) })),
      ...remarks.map((remark) => element("p", { class: "remark" }, worded(remark))),
    );
    if (asks)
      item.append(
        element("p", {}, words.whichColumn),
        preview(report.preview, (column) => answer(column, { column })),
      );
    if (answers.length) item.append(element("div", { class: "answers" }, answers));
    if (asks || answers.length) this.#asking.add(item);
    else if (remarks.length) this.#troubled = true;
    if (report.added + report.changed + report.unchanged) this.map.hidden = false;
  }

  async #map() {
    await this.build();
    this.list.replaceChildren();
    this.#asking.clear();
    this.#troubled = false;
    this.map.hidden = true;
  }
}

function heading(file, state) {
  return element(
    "p",
    { class: "file" },
    element("b", {}, file.name),
    element("span", { class: "hint" }, state),
  );
}

function preview([names, ...rows], button) {
  const head = element(
    "tr",
    {},
    names.map((name) => element("th", {}, button(name))),
  );
  const body = rows.map((row) =>
    element(
      "tr",
      {},
      row.map((cell) => element("td", {}, cell)),
    ),
  );
  return element("div", { class: "preview" }, element("table", CHINESE, head, body));
}

/** In the app's language, and without the advice on options that only the terminal has. */
function worded(remark) {
  const parts = remark.replace(/\. [^.]* --(?:text-column|lines|date-order)\b[^.]*$/, "").split(": ");
  return parts.join(words.colon);
}
