import { button, CHINESE, element } from "../dom.js";
import { words } from "./upload-strings.js";

/** Takes files, asks what they leave open, and has them mapped. */
export class Uploads {
  #busy = false;
  #asking = new Set();
  #troubled = false;

  /** `upload(file, answer)` adds one file, and `build()` maps what is stored. */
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
    for (const [file, item, answer] of queue) {
      item.replaceChildren(heading(file, words.reading));
      this.#asking.delete(item);
      try {
        this.#show(file, item, await this.upload(file, answer), answer);
      } catch (error) {
        this.#troubled = true;
        item.replaceChildren(heading(file, words.failed), element("p", { class: "remark" }, error.message));
      }
    }
    this.#busy = this.node.disabled = false;
    if (!this.#asking.size && !this.#troubled) await this.#map();
    else (this.list.querySelector("button") ?? (this.map.hidden ? this.choose : this.map)).focus();
  }

  #show(file, item, report, answered) {
    const send = (answer) => this.#send([[file, item, answer]]);
    item.replaceChildren(
      heading(file, words.outcome(report)),
      ...report.remarks.map((remark) => element("p", { class: "remark" }, remark)),
      ...report.questions.map((asked) => question(asked, send)),
    );
    // Whoever answers, or brings a file again, may want to choose more columns.
    const isChoosing = Object.keys(answered).length > 0 || !(report.added + report.changed);
    if (report.questions.some(({ routine }) => isChoosing || !routine)) this.#asking.add(item);
    else if (report.remarks.length) this.#troubled = true;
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

/** Offers a question's answers. The server remembers those given before, so each is sent alone. */
function question({ member, cause, about, options, rows, taken }, send) {
  const answer = (field, value) => send({ member, [field]: value });
  const offer = (option) => button(words.answers[option], () => answer(about, option));
  const answers = rows.length
    ? columnChoices(options, rows, taken, answer)
    : [element("div", { class: "answers" }, options.map(offer))];
  return element("div", { role: "group", "aria-label": cause }, element("p", {}, cause), ...answers);
}

/** Offers the text by the table's heads. The title and the date follow once the table has been read. */
function columnChoices(names, rows, taken, answer) {
  const head = (name) =>
    button(name, () => answer("text_column", name), { "aria-pressed": Boolean(taken.text?.includes(name)) });
  const menu = (role) => {
    const select = element(
      "select",
      { "aria-label": words.roles[role], change: () => answer(`${role}_column`, select.value) },
      element("option", { value: "" }, words.noColumn),
      names.map((name) => element("option", { value: name }, name)),
    );
    select.value = taken[role][0] ?? "";
    return element("label", {}, `${words.roles[role]} `, select);
  };
  return [
    element("p", {}, taken.text ? words.otherColumn : words.whichColumn),
    preview(names, rows, head),
    taken.text && element("div", { class: "answers" }, menu("title"), menu("date")),
  ];
}

function preview(names, rows, choice) {
  const head = element(
    "tr",
    {},
    names.map((name) => element("th", {}, choice(name))),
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
