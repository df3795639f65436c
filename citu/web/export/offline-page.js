// Starts the app in an exported page. citu/exports/page.py packs this and all that it imports.
import { mount } from "../app.js";
import { element } from "../dom.js";
import { words } from "./export-strings.js";
import { offlineSource } from "./offline-source.js";

const script = document.getElementById("snapshot");
const snapshot = JSON.parse(script.textContent);
script.remove();

export const source = offlineSource(snapshot);

const root = document.querySelector(".citu");
mount(root, source);

const { selected, documents, longest, cut } = snapshot.holding;
const { unit } = snapshot;
const reprints = snapshot.documents.filter(({ duplicateOf }) => duplicateOf).length;
const facts = [
  documents < selected
    ? words.sample(documents, { documents: selected, unit }, snapshot.day)
    : words.holds({ documents: documents - reprints, reprints, unit }, snapshot.day),
  ...snapshot.terms,
  cut ? words.cutTexts(cut, longest) : words.wholeTexts,
];
root.append(element("footer", { class: "colophon" }, facts.join(" · ")));
