// The app's language: the user's choice, or else the browser's.

const STORED = "citu-language";
const TAGS = { en: "en", zh: "zh-Hans" };

const spoken = [localStorage.getItem(STORED), ...navigator.languages].map((tag) => tag?.split("-")[0]);

/** "en" or "zh". */
export const language = spoken.find((code) => Object.hasOwn(TAGS, code)) ?? "en";

document.documentElement.lang = TAGS[language];

/** Every `{ en, zh }` pair that a module has declared, so that a test can compare the two. */
export const translations = [];

/** The current language's half of `{ en: {…}, zh: {…} }`. Both halves have the same keys. */
export function translated(pair) {
  translations.push(pair);
  return pair[language];
}

/** Modules take their words as they load, and the address bar keeps the user's place, so a reload does it. */
export function switchLanguage() {
  localStorage.setItem(STORED, language === "zh" ? "en" : "zh");
  location.reload();
}
