import { button, CHINESE, element } from "../dom.js";
import { Wait } from "../waits.js";
import { words } from "./upload-strings.js";

const COUNTS = ["added", "changed", "unchanged", "leftOut", "undated"];
const LINES_IN_SIGHT = 3;

/** Takes files, asks what they leave open, and has them mapped. */
export class Uploads {
  #busy = false;
  #asking = new Set();
  #troubled = false;
  #outcomes = new Map();

  /** `build()` maps what is stored, and `told(lines)` shows the outcomes once this screen has gone. */
  constructor(source, build, told) {
    Object.assign(this, { source, build, told });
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

  /** A file is one that the user has chosen, or `{name, number}` for a listed source to read again. */
  take(files) {
    this.input.value = ""; // so that the same file can be chosen again
    if (this.#busy || !files.length) return;
    const items = files.map((file) => element("li", {}, heading(file, words.waiting)));
    this.told([]);
    this.list.append(...items);
    items[0].scrollIntoView({ block: "nearest" });
    this.#send(files.map((file, at) => [file, items[at], {}]));
  }

  /** The map follows at once unless there is something to read or to answer first. */
  async #send(queue) {
    this.#busy = this.node.disabled = true;
    const wait = new Wait(() => {
      this.#troubled = true;
    });
    for (const [done, [file, item, answer]] of queue.entries()) {
      if (wait.isCancelled) {
        item.replaceChildren(heading(file, words.failed));
        continue;
      }
      wait.tell(words.adding(done + 1, queue.length), done / queue.length);
      const bar = element("progress", { "aria-label": file.name });
      const progress = (share) => {
        if (share < 1) bar.value = share;
        else bar.removeAttribute("value"); // the note at the foot tells how far reading is
        item.replaceChildren(heading(file, share < 1 ? words.sending(share) : words.reading), bar);
      };
      progress(file.number ? 1 : 0);
      this.#asking.delete(item);
      try {
        const send = file.number ? this.source.reread : this.source.upload;
        this.#show(file, item, await send(file.number ?? file, answer, progress), answer);
      } catch (error) {
        this.#troubled = true;
        item.replaceChildren(heading(file, words.failed), element("p", { class: "remark" }, error.message));
      }
    }
    wait.end();
    this.#busy = this.node.disabled = false;
    if (!this.#asking.size && !this.#troubled) return this.#map();
    queue[0][1].scrollIntoView({ block: "start" });
    (this.list.querySelector("button") ?? (this.map.hidden ? this.choose : this.map)).focus();
  }

  #show(file, item, report, answered) {
    const send = (answer) => this.#send([[file, item, answer]]);
    this.#outcomes.set(item, [file.name, report]);
    item.replaceChildren(
      heading(file, words.outcome(report)),
      ...report.remarks.map((remark) => element("p", { class: "remark" }, remark)),
      ...report.questions.map((asked) => question(asked, send, file.kind === "folder")),
    );
    // Whoever answers, or brings a file again, may want to choose more columns.
    const isChoosing = Object.keys(answered).length > 0 || file.number || !(report.added + report.changed);
    if (report.questions.some(({ routine }) => isChoosing || !routine)) this.#asking.add(item);
    else if (report.remarks.length) this.#troubled = true;
    if (report.added + report.changed + report.unchanged) this.map.hidden = false;
  }

  async #map() {
    if (!(await this.build())) return;
    this.told(outcomeLines([...this.#outcomes.values()]));
    this.#outcomes.clear();
    this.list.replaceChildren();
    this.#asking.clear();
    this.#troubled = false;
    this.map.hidden = true;
  }
}

/** A line for each file. Where they are more than can be seen at once, their sum comes first. */
function outcomeLines(outcomes) {
  const sum = (key) => [key, outcomes.reduce((total, [, report]) => total + report[key], 0)];
  const all = [words.allFiles(outcomes.length), Object.fromEntries(COUNTS.map(sum))];
  const lines = outcomes.length > LINES_IN_SIGHT ? [all, ...outcomes] : outcomes;
  return lines.map(([name, report]) => words.outcomeOf(name, words.outcome(report)));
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
function question({ file, member, cause, about, options, rows, taken }, send, isInFolder) {
  const answer = (field, value) => send({ file, member, [field]: value });
  const offer = (option) => button(words.answers[option], () => answer(about, option));
  const answers = rows.length
    ? columnChoices(options, rows, taken, answer)
    : [element("div", { class: "answers" }, options.map(offer))];
  const where = isInFolder && element("p", { class: "hint" }, file);
  return element("div", { role: "group", "aria-label": cause }, where, element("p", {}, cause), ...answers);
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

/** Each column has a line, with its first cells, so that none lies out of sight however many there are. */
function preview(names, rows, choice) {
  const lines = names.map((name, column) => {
    const cells = rows.map((row) => row[column]).filter(Boolean);
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, choice(name)),
      element("td", {}, cells.join(" ｜ ")),
    );
  });
  return element("div", { class: "preview" }, element("table", CHINESE, lines));
}
