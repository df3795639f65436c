import { element } from "./dom.js";

/** The chosen region and document. The address bar is their only store, so Back and bookmarks work. */
export class Selection extends EventTarget {
  constructor() {
    super();
    window.addEventListener("popstate", () => this.dispatchEvent(new Event("change")));
  }

  get current() {
    const query = new URLSearchParams(location.search);
    const region = Number.parseInt(query.get("region"), 10);
    return { region: Number.isNaN(region) ? null : region, doc: query.get("doc") };
  }

  choose(choice) {
    if (address(choice) === address(this.current)) return;
    history.pushState(null, "", address(choice));
    this.dispatchEvent(new Event("change"));
  }

  /** A real link, which can also be opened in a new tab. */
  link(choice, attributes, ...children) {
    const click = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.choose(choice);
    };
    return element("a", { ...attributes, href: address(choice), click }, ...children);
  }
}

function address({ region = null, doc = null }) {
  const query = new URLSearchParams(Object.entries({ region, doc }).filter(([, value]) => value !== null));
  return query.size ? `?${query}` : location.pathname;
}
