import { element } from "./dom.js";
import { language, switchLanguage } from "./language.js";

// Each is named in its own words, for those who cannot read the page.
const OTHER = {
  en: { lang: "zh-Hans", sign: "中文", title: "切换到中文" },
  zh: { lang: "en", sign: "EN", title: "Switch to English" },
};

export function languageSwitch() {
  const { lang, sign, title } = OTHER[language];
  return element(
    "button",
    { type: "button", class: "sign language", lang, title, click: switchLanguage },
    sign,
  );
}
