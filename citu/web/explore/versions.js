import { button, CHINESE, element } from "../dom.js";
import { moment, say } from "../strings.js";

/** What a document said before a file or a crawl replaced it. `restore(number)` puts a version back. */
export function earlierVersions(versions, restore) {
  if (!versions.length) return "";
  const row = ({ number, replaced, title, date, source, text }) => {
    const fill = () => {
      if (details.children.length > 1) return;
      const lines = text.split("\n").filter(Boolean);
      details.append(
        element("p", { class: "hint" }, [date, source].filter(Boolean).join(" · ")),
        element(
          "div",
          { class: "earlier", ...CHINESE },
          title && element("b", {}, title),
          lines.map(paragraph),
        ),
        button(say.restore, () => restore(number)),
      );
    };
    const summary = element("summary", {}, say.replaced(moment(replaced)));
    const details = element("details", { toggle: fill }, summary);
    details.open = versions.length === 1;
    return details;
  };
  const summary = element("summary", {}, say.versions(versions.length));
  return element("details", { class: "versions" }, summary, versions.map(row));
}

const paragraph = (line) => element("p", {}, line);
