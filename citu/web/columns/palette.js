/** For classes without an order. They stay apart in small dots, on paper and on a dark ground. */
export const COLOURS = [
  "#2f6fc1",
  "#e8590c",
  "#1b9e77",
  "#c2338f",
  "#c99700",
  "#7950d1",
  "#17a9c9",
  "#8c5a3c",
];
/** For the other values, and for none. */
export const GREYS = ["#a9a9a9", "#cfcfcf"];

/** Colours for so many steps, from blue for the first through purple and red to amber for the last. */
export function scale(steps) {
  return Array.from({ length: steps }, (_, step) => {
    const along = step / Math.max(1, steps - 1);
    return `hsl(${Math.round(212 + 190 * along) % 360} ${Math.round(72 + 22 * along)}% ${Math.round(42 + 8 * along)}%)`;
  });
}
