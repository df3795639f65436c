import { button, element, signButton } from "../dom.js";
import { say } from "../strings.js";

/** Says that updates have outgrown the map's layout, and offers a new one. */
export class DriftNotice {
  #build = null;
  #dismissed = null;

  constructor(redraw) {
    const dismiss = () => {
      this.#dismissed = this.#build;
      this.node.hidden = true;
    };
    this.node = element(
      "div",
      { class: "notice calm", hidden: "" },
      element("span", {}, say.drifted),
      button(say.drawAfresh, redraw),
      signButton("×", say.dismiss, dismiss),
    );
  }

  show({ build, drifted }, visible) {
    this.#build = build;
    this.node.hidden = !visible || !drifted || build === this.#dismissed;
  }
}
