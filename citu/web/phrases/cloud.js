import { COLOURS } from "../columns/palette.js";
import { frame, HEIGHT, lettered, settle, WIDTH, word } from "./lettering.js";
import { words } from "./phrase-strings.js";

const LARGEST = 76;
const SMALLEST = 12;
// The share of the frame that the words cover.
const FILL = 0.5;

/** The phrases, the commonest in the middle. `linked(entry, …shapes)` makes one lead to its search. */
export function cloud(phrases, linked) {
  const weights = phrases.map(({ count }) => Math.sqrt(count / phrases[0].count));
  const area = phrases.reduce(
    (sum, { phrase }, index) => sum + lettered(phrase, 1, 700).width * weights[index] ** 2,
    0,
  );
  const largest = Math.min(LARGEST, Math.sqrt((FILL * WIDTH * HEIGHT) / (1.2 * area)));
  // Where one phrase dwarfs the rest, the rest grow to fill the frame.
  const floor = Math.max(SMALLEST, largest === LARGEST ? 16 : 0);
  const taken = [];
  const drawn = phrases.flatMap((entry, index) => {
    const weight = index < phrases.length / 4 ? 700 : 400;
    const fitting = (0.9 * WIDTH) / lettered(entry.phrase, 1, weight).width;
    for (
      let size = Math.min(fitting, Math.max(floor, largest * weights[index]));
      size >= SMALLEST;
      size *= 0.85
    ) {
      const letters = lettered(entry.phrase, size, weight);
      // The gap keeps neighbours from reading as one phrase.
      const box = settle(
        taken,
        { width: letters.width + 10, height: 1.08 * size + 3 },
        WIDTH / 2,
        HEIGHT / 2,
      );
      if (box) return linked(entry, word(letters, box.x, box.y, { fill: COLOURS[index % COLOURS.length] }));
    }
    return [];
  });
  return frame(words.views.cloud, ...drawn);
}
