/** Make an element. Strings among the children become text nodes, so a document's text is never markup. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

export function button(name, click, attributes) {
  return element("button", { type: "button", click, ...attributes }, name);
}

/** The options of a list, from pairs of a value and its name. */
export const options = (pairs) => pairs.map(([value, name]) => element("option", { value }, name));

/** A button that shows a sign and is named in words. */
export function signButton(sign, name, click) {
  return button(sign, click, { class: "sign", "aria-label": name, title: name });
}

/** Documents are Chinese whatever the app's language, and fonts choose their glyphs by this. */
export const CHINESE = { lang: "zh" };
