import { button, CHINESE, element, options } from "../dom.js";
import { selection } from "../selection.js";
import { say } from "../strings.js";
import { words } from "./correct-strings.js";

const LONGEST_NAME = 60;

const heading = (text) => element("h3", {}, text);
const hint = (text) => element("p", { class: "hint" }, text);
const textField = (value = "") =>
  element("input", { value, required: "", maxlength: LONGEST_NAME, ...CHINESE });

const choice = (pairs) =>
  element("select", { required: "", ...CHINESE }, options([["", words.choose], ...pairs]));

/** A named field, and a button for each of `actions`, which get its value. Enter presses the first. */
function row(name, field, ...actions) {
  const buttons = actions.map(([text]) => element("button", {}, text));
  const submit = (event) => {
    event.preventDefault();
    actions[buttons.indexOf(event.submitter)][1](field.value);
  };
  field.ariaLabel = name;
  return element("form", { submit }, element("label", {}, element("span", {}, name), field), buttons);
}

/** The forms for each thing that can be corrected. `send(edit, place)` makes an edit, then goes to the place. */
export class CorrectForms {
  constructor(explorer, send, mapAlone) {
    Object.assign(this, { explorer, send, mapAlone });
  }

  /** A sheet for `Tools.open`. */
  sheet({ region, reading, hits }) {
    const [name, subject, parts] = region
      ? this.#region(region)
      : reading
        ? this.#document(reading)
        : this.#hits(hits);
    const title = element("p", { class: "subject", ...CHINESE }, subject);
    return { name, node: element("div", { class: "correcting" }, title, parts.flat(), hint(words.safe)) };
  }

  phrases(typed = "", offered = []) {
    const edit = (kind, ...phrases) => this.send({ kind, words: phrases });
    const phrase = textField(typed);
    const ban = (text) => edit("ban_phrase", text);
    const chips = offered.map((text) =>
      button(text, () => ban(text), { "aria-label": words.banPhrase(text) }),
    );
    const merge = (shown) => phrase.reportValidity() && edit("merge_phrases", shown, phrase.value);
    return [
      heading(words.phrases),
      chips.length > 0 && hint(words.banHint),
      chips.length > 0 && element("div", { class: "chips", ...CHINESE }, chips),
      row(words.phrase, phrase, [words.ban, ban], [words.add, (text) => edit("add_phrase", text)]),
      row(words.sameAs, textField(), [words.merge, merge]),
    ];
  }

  sources(counted) {
    const offered = counted.map(([source, n]) => [source, `${source} (${say.number(n)})`]);
    return row(words.source, choice(offered), [words.remove, (source) => this.#remove(source)]);
  }

  #region(region) {
    const { build } = this.explorer;
    const { id, parent, neighbours } = region;
    const siblings = parent.children
      .filter((other) => other !== region)
      .sort((a, b) => neighbours.includes(b.id) - neighbours.includes(a.id));
    const rename = (name) => this.send({ kind: "rename_region", build, regions: [id], words: [name] });
    const merge = (value) => {
      const other = siblings.find((sibling) => sibling.id === Number(value));
      const kept = other.opens && !region.opens ? other.id : id;
      this.send({ kind: "merge_regions", build, regions: [id, other.id] }, { region: kept });
    };
    const offered = siblings.map((other) => [other.id, other.label]);
    const phrases = region.evidence.map(({ phrase }) => phrase);
    const parts = [
      row(words.name, textField(region.modelName || region.label), [words.rename, rename]),
      siblings.length > 0 && row(words.mergeWith, choice(offered), [words.merge, merge]),
      this.phrases("", phrases),
      this.#group(`region=${id}`, { region: parent.id }),
    ];
    return [words.correctRegion, region.label, parts];
  }

  #document({ id, passage, title, source, keyphrases, region }) {
    const documents = [passage ?? id];
    const list = { region: selection.current.region };
    const exclude = (what) => () => this.send({ kind: "exclude", documents: [what] }, list);
    const parts = [
      region !== null && this.#moving({ documents }),
      element(
        "div",
        { class: "actions" },
        passage && button(words.excludePassage(), exclude(passage)),
        button(words.excludeOne, exclude(id)),
        source && button(words.removeSource(source), () => this.#remove(source, list)),
      ),
      this.phrases(String(getSelection()).trim().slice(0, LONGEST_NAME), keyphrases),
    ];
    const name = passage ? words.correctPassage() : words.correctDocument;
    return [name, title.map(({ text }) => text).join("") || say.untitled, parts];
  }

  #hits(parameters) {
    const query = selection.filter.query.replace(/^"(.*)"$/, "$1");
    return [words.correctHits, query, [query ? this.phrases(query) : [], this.#group(parameters)]];
  }

  /** Edits of all that the list shows. They wait for its count, which the server holds them to. */
  #group(parameters, afterwards) {
    const { build, source, fail } = this.explorer;
    const node = element("div");
    source.count(parameters).then((count) => {
      if (!count.documents && !count.reprints) return;
      const group = { selection: parameters, build, count };
      node.append(
        heading(words.documents),
        element("p", { class: "listed" }, words.listed(count)),
        this.#moving(group, afterwards),
        element(
          "div",
          { class: "actions" },
          this.mapAlone && button(words.ownMap, () => this.mapAlone(parameters)),
          button(words.excludeAll, () => this.send({ kind: "exclude", ...group }, afterwards)),
        ),
      );
    }, fail);
    return node;
  }

  #moving(documents, afterwards) {
    const { build, topics } = this.explorer;
    const below = ({ children }, indent) =>
      children.flatMap((region) => [[region.id, indent + region.label], ...below(region, `${indent}\u3000`)]);
    const move = (id) => this.send({ kind: "move", build, regions: [Number(id)], ...documents }, afterwards);
    return row(words.moveTo, choice(below(topics.root, "")), [words.move, move]);
  }

  #remove(source, afterwards) {
    this.send({ kind: "remove_source", words: [source] }, afterwards);
  }
}
