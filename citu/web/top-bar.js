import { button, element, signButton } from "./dom.js";
import { language, switchLanguage } from "./language.js";
import { say } from "./strings.js";

// Each is named in its own words, for those who cannot read the page.
const OTHER_LANGUAGE = {
  en: { lang: "zh-Hans", sign: "中文", title: "切换到中文" },
  zh: { lang: "en", sign: "EN", title: "Switch to English" },
};

/** The bar of every page: the brand, the page's own `parts`, and the switches. `restyle` hears of a new theme. */
export function topBar(root, parts, restyle = () => {}) {
  const brand = [element("b", { lang: "zh" }, "词图"), element("span", {}, "citu")];
  const switches = [languageSwitch(), themeSwitch(root, restyle)];
  return element("header", { class: "bar" }, element("span", { class: "brand" }, brand), parts, switches);
}

function languageSwitch() {
  const { lang, sign, title } = OTHER_LANGUAGE[language];
  return button(sign, switchLanguage, { class: "sign language", lang, title });
}

/** The theme follows the system's until the user chooses. */
function themeSwitch(root, changed) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    root.dataset.theme = localStorage.getItem("citu-theme") ?? (system.matches ? "dark" : "light");
    changed();
  };
  system.addEventListener("change", apply);
  apply();
  return signButton("◐", say.switchTheme, () => {
    localStorage.setItem("citu-theme", root.dataset.theme === "dark" ? "light" : "dark");
    apply();
  });
}
