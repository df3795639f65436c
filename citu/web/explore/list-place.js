// The user's place in a list of documents, which the region's panel and the hits both keep.

const ROWS = ".entry, .hit";

/** Note how far a list is unrolled and scrolled, before it is made again. */
export function placeIn(node) {
  const [rows, scroll] = [node.querySelectorAll(ROWS).length, node.querySelector(".scroll")];
  return { rows, offset: rows && scroll.scrollTop ? listTop(scroll) : null };
}

// What stands above the rows may change its height.
const listTop = (scroll) => scroll.querySelector(ROWS)?.getBoundingClientRect().top ?? 0;

/** Press "more", by calling `extend`, until the new list is as long, and scroll to the same place. */
export async function returnTo({ rows, offset }, scroll, extend) {
  const count = () => scroll.querySelectorAll(ROWS).length;
  for (let had = 0; had < count() && count() < rows && scroll.isConnected; ) {
    had = count();
    await extend();
  }
  if (offset !== null) scroll.scrollTop += listTop(scroll) - offset;
}

/** The arrow keys go from row to row. */
export function stepThroughRows(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || !event.target.matches(ROWS)) return;
  const rows = [...event.currentTarget.querySelectorAll(ROWS)];
  const next = rows[rows.indexOf(event.target) + step];
  if (!next) return;
  event.preventDefault();
  next.focus();
}
