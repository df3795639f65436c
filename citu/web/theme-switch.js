import { signButton } from "./dom.js";
import { say } from "./strings.js";

/** The theme follows the system's until the user chooses. */
export function themeSwitch(root, changed) {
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
