// Shows what a reference refers to beside it: on hover, on focus, and on a first tap.
import { excerptFor } from "./excerpts.js";

const REFERENCES = "a[data-preview][href], .footnote-ref > a[href]";
/** A pointer that only passes over a link, or is on its way to the preview, changes nothing. */
const SHOW_AFTER_MS = 150;
const HIDE_AFTER_MS = 250;
const MARGIN = 8;

class Previews {
  box = Object.assign(document.createElement("div"), { id: "_preview", className: "prose", hidden: true });
  /** @type {HTMLAnchorElement | null} The reference that is shown, or is being looked up. */
  link = null;
  timer = 0;
  byTouch = false;

  constructor() {
    this.box.setAttribute("role", "tooltip");
    document.body.append(this.box);
    document.addEventListener("pointerover", (event) => this.hover(event));
    document.addEventListener("pointerdown", (event) => this.press(event));
    document.addEventListener("focusin", (event) => this.focus(event));
    document.addEventListener("focusout", (event) => this.blur(event));
    document.addEventListener("click", (event) => this.click(event));
    document.addEventListener("keydown", (event) => this.key(event));
    addEventListener("resize", () => this.place());
  }

  /** @param {EventTarget | null} target */
  holds(target) {
    return target instanceof Node && this.box.contains(target);
  }

  /** @param {EventTarget | null} target */
  referenceAt(target) {
    const link = target instanceof Element && !this.holds(target) && target.closest(REFERENCES);
    return link instanceof HTMLAnchorElement ? link : null;
  }

  /** @param {PointerEvent} event */
  hover({ target, pointerType }) {
    if (pointerType === "touch") return;
    clearTimeout(this.timer);
    const link = this.referenceAt(target);
    if (link) this.timer = setTimeout(() => this.show(link), SHOW_AFTER_MS);
    else if (this.link && !this.holds(target) && !this.link.matches(":focus-visible")) {
      this.timer = setTimeout(() => this.hide(), HIDE_AFTER_MS);
    }
  }

  /** @param {PointerEvent} event */
  press({ target, pointerType }) {
    this.byTouch = pointerType === "touch";
    if (!this.holds(target) && this.referenceAt(target) !== this.link) this.hide();
  }

  /** @param {FocusEvent} event */
  focus({ target }) {
    const link = this.referenceAt(target);
    if (link && !this.byTouch) this.show(link);
  }

  /** @param {FocusEvent} event */
  blur({ target }) {
    if (target === this.link && !this.byTouch && !this.box.matches(":hover")) this.hide();
  }

  /** @param {KeyboardEvent} event */
  key({ key }) {
    this.byTouch = false;
    if (key === "Escape") this.hide();
  }

  /**
   * A finger cannot hover, so its first tap shows the preview and its second follows the link.
   * @param {MouseEvent} event
   */
  async click(event) {
    const link = this.referenceAt(event.target);
    if (link && this.byTouch && link !== this.link) {
      event.preventDefault();
      await this.show(link);
      if (link === this.link && this.box.hidden) link.click(); // there is nothing to show
    } else if (event.target instanceof Element && event.target.closest("a")) this.hide();
  }

  /** @param {HTMLAnchorElement} link */
  async show(link) {
    if (link === this.link) return;
    this.hide();
    this.link = link;
    const excerpt = await excerptFor(link);
    if (link !== this.link || !excerpt) return;
    this.box.replaceChildren(excerpt);
    if (this.byTouch) {
      const textContent = link.closest("[data-go-to]")?.getAttribute("data-go-to") ?? "→";
      this.box.append(Object.assign(document.createElement("a"), { className: "go-to", href: link.href, textContent }));
    }
    this.box.lang = excerpt.lang;
    this.box.dir = excerpt.dir;
    this.box.hidden = false;
    link.setAttribute("aria-describedby", this.box.id);
    this.place();
    document.fonts.ready.then(() => this.place());
  }

  hide() {
    clearTimeout(this.timer);
    this.link?.removeAttribute("aria-describedby");
    this.link = null;
    this.box.hidden = true;
    this.box.replaceChildren();
  }

  /** Under the link, or over it where only that has room. */
  place() {
    if (!this.link || this.box.hidden) return;
    const { style } = this.box;
    const link = this.link.getBoundingClientRect();
    const room = { above: link.top - 2 * MARGIN, below: innerHeight - link.bottom - 2 * MARGIN };
    Object.assign(style, { left: `${MARGIN}px`, maxHeight: "" });
    const below = this.box.offsetHeight <= room.below || room.below >= room.above;
    style.maxHeight = `${Math.min(this.box.offsetHeight, below ? room.below : room.above)}px`;
    const width = this.box.offsetWidth;
    const rightmost = document.documentElement.clientWidth - width - MARGIN;
    const left = Math.max(MARGIN, Math.min((link.left + link.right - width) / 2, rightmost));
    style.left = `${scrollX + left}px`;
    if (below) Object.assign(style, { top: `${scrollY + link.bottom + MARGIN / 2}px`, translate: "" });
    else Object.assign(style, { top: `${scrollY + link.top - MARGIN / 2}px`, translate: "0 -100%" });
  }
}

export function startPreviews() {
  if (document.querySelector(REFERENCES)) new Previews();
}
