// The twin of `without` in extraction/text/clutter.py, which also finds the pieces that the page is given.

/** A text from its first word on, without the pieces `[start, end, instead]`, which count code points. */
export function readable(text, pieces) {
  if (!pieces.length) return text.trimStart();
  const characters = [...text];
  let [shown, done] = ["", 0];
  for (const [start, end, instead] of pieces) {
    if (start >= done) shown += characters.slice(done, start).join("") + instead;
    done = Math.max(done, end);
  }
  return (shown + characters.slice(done).join("")).trimStart();
}
