// The tabs beside the board. On a narrow screen they are below it, and the dock can raise them over it.

import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { change, focusFirst, redraw } from "../lib/screen.js";

const WIDE = matchMedia("(min-width: 62rem)");

/** A panel is `{name, view(isSeen), news?(), isOffered?()}`. */
export class Side {
  open = "Log";
  isRaised = false;
  isOnScreen = false;
  #opener = null;

  constructor(panels, signal) {
    this.panels = panels;
    this.signal = signal;
    WIDE.addEventListener("change", () => this.lower(), { signal });
    document.addEventListener("visibilitychange", redraw, { signal });
  }

  get #offered() {
    return this.panels.filter((panel) => panel.isOffered?.() ?? true);
  }

  show(name) {
    if (!this.isRaised) this.#opener = document.activeElement;
    change(this, { open: name, isRaised: !WIDE.matches });
    redraw(() => {
      const body = document.querySelector(".side-body");
      // On a touch screen, focus in a field would cover the panel with the keyboard.
      (WIDE.matches ? (body.querySelector("form input") ?? body) : body).focus();
    });
  }

  lower() {
    if (!this.isRaised) return;
    change(this, { isRaised: false });
    redraw(() => focusFirst([this.#opener, document.querySelector(".dock")]));
  }

  #watch(node) {
    // The margin leaves out what the dock can cover.
    const options = { rootMargin: "0px 0px -40% 0px" };
    const note = (entries) => change(this, { isOnScreen: entries.at(-1).isIntersecting });
    const observer = new IntersectionObserver(note, options);
    observer.observe(node);
    this.signal.addEventListener("abort", () => observer.disconnect());
  }

  view() {
    const panel = this.#offered.find(({ name }) => name === this.open) ?? this.panels[0];
    const body = panel.view((this.isRaised || this.isOnScreen) && !document.hidden);
    const tab = ({ name, news }) => {
      const props = { key: name, onclick: () => change(this, { open: name }), "aria-pressed": name === panel.name };
      const count = news?.();
      return button(".tab", props, name, count > 0 && h("span.news", count, h("span.unseen", " new")));
    };
    // The outer element keeps its room while the panel is raised, so the page stays where it was scrolled to.
    return h(
      "div.side-room",
      { created: (node) => this.#watch(node) },
      h(
        "aside.panel.side",
        { class: this.isRaised && "raised" },
        h("div.tabs", this.#offered.map(tab)),
        h("section.side-body", { key: panel.name, "aria-label": panel.name, tabindex: 0, "data-region": true }, body),
      ),
    );
  }
}
