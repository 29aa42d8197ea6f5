// The search box. It looks for substrings, which needs no word boundaries and so suits Chinese too.
import { showMatch } from "./search/marking.js";
import { bestMatches, parseQuery } from "./search/matching.js";
import { bestSections, loadIndex } from "./search/ranking.js";

/** @typedef {import("./search/matching.js").Query} Query */
/** @typedef {import("./search/ranking.js").Section} Section */

/** In a result's URL, tells its page what to mark. */
const FIND = "find";
/** Safari sends the Enter that confirms a composition after it has ended, with only this sign. */
const COMPOSING_KEY_CODE = 229;

class SearchBox {
  /** @type {Promise<Section[]> | null} */
  index = null;
  selected = 0;
  /** Whether the reader still wants results, by the time that the index has come. */
  wanted = false;

  /** @param {HTMLElement} box */
  constructor(box) {
    this.box = box;
    this.input = /** @type {HTMLInputElement} */ (box.querySelector("input"));
    this.list = /** @type {HTMLElement} */ (box.querySelector("[role=listbox]"));
    this.status = /** @type {HTMLElement} */ (box.querySelector("[role=status]"));

    this.input.addEventListener("focus", () => this.search());
    this.input.addEventListener("input", () => this.search());
    this.input.addEventListener("keydown", (event) => this.press(event));
    this.input.addEventListener("blur", () => this.close());
    // The field keeps the focus through a click, so that the list is still there to be clicked.
    this.list.addEventListener("mousedown", (event) => event.preventDefault());
    addEventListener("keydown", (event) => {
      if (event.key !== "/" || takesText(event.target)) return;
      event.preventDefault();
      this.input.focus({ preventScroll: true });
    });
  }

  async search() {
    this.wanted = true;
    this.index ??= loadIndex(this.box.dataset.index ?? "");
    const sections = await this.index.catch(() => null);
    if (!sections) this.index = null; // to be tried again on the next key
    if (!this.wanted) return;
    const query = parseQuery(this.input.value);
    if (!sections) this.show([], this.box.dataset.failed);
    else if (!query.terms.length) this.show([]);
    else {
      const options = bestSections(sections, query).map((section) => this.option(section, query));
      this.show(options, options.length ? "" : this.box.dataset.nothing);
    }
  }

  close() {
    this.wanted = false;
    this.show([]);
  }

  /** @param {HTMLElement[]} options */
  show(options, message = "") {
    options.forEach((option, i) => (option.id = `_result${i}`));
    this.list.replaceChildren(...options);
    this.list.hidden = !options.length;
    this.status.textContent = message;
    this.input.setAttribute("aria-expanded", String(!this.list.hidden));
    this.select(0);
  }

  /** @param {number} index */
  select(index) {
    const options = [...this.list.children];
    this.selected = (index + options.length) % options.length;
    options.forEach((option, i) => option.setAttribute("aria-selected", String(i === this.selected)));
    this.input.setAttribute("aria-activedescendant", options[this.selected]?.id ?? "");
    options[this.selected]?.scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.isComposing || event.keyCode === COMPOSING_KEY_CODE) return;
    if (event.key === "ArrowDown") this.select(this.selected + 1);
    else if (event.key === "ArrowUp") this.select(this.selected - 1);
    else if (event.key === "Enter") this.list.querySelectorAll("a")[this.selected]?.click();
    else if (event.key === "Escape") this.close();
    else return;
    event.preventDefault();
  }

  /**
   * @param {Section} section
   * @param {Query} query
   */
  option({ url, title, lang, id, heading, text }, query) {
    const link = Object.assign(document.createElement("a"), { lang, dir: "auto", tabIndex: -1 });
    link.setAttribute("role", "option");
    link.href = (this.box.dataset.root ?? "").replace(/index\.html$/, "") + url + (id && `#${encodeURIComponent(id)}`);
    link.append(
      marked("strong", id ? `${title} › ${heading}` : title, query),
      marked("span", excerpt(text, query, /^(zh|ja)/.test(lang) ? 25 : 55), query));
    link.addEventListener("click", (event) => this.choose(event, link, id));
    return link;
  }

  /**
   * @param {MouseEvent} event
   * @param {HTMLAnchorElement} link
   * @param {string} sectionId
   */
  choose(event, link, sectionId) {
    const inNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
    if (link.pathname === location.pathname && !inNewTab) {
      event.preventDefault();
      history.pushState(null, "", location.pathname + location.search + link.hash);
      this.input.blur();
      showMatch(this.input.value, sectionId);
    } else {
      link.search = new URLSearchParams({ [FIND]: this.input.value }).toString();
      setTimeout(() => this.input.blur());
    }
  }
}

/** @param {EventTarget | null} target */
function takesText(target) {
  const fields = "textarea, [contenteditable], input:not([type=range], [type=radio], [type=checkbox])";
  return target instanceof Element && target.matches(fields);
}

/**
 * The part of `text` around its best match, from `lead` characters before it.
 * @param {string} text
 * @param {Query} query
 * @param {number} lead
 */
function excerpt(text, query, lead) {
  const start = Math.max(0, (bestMatches(text, query)[0]?.start ?? 0) - lead);
  const end = start + 3 * lead;
  return (start ? "…" : "") + text.slice(start, end) + (end < text.length ? "…" : "");
}

/**
 * @param {string} tag
 * @param {string} text
 * @param {Query} query
 */
function marked(tag, text, query) {
  const element = document.createElement(tag);
  let done = 0;
  for (const { start, end } of bestMatches(text, query)) {
    const mark = Object.assign(document.createElement("mark"), { textContent: text.slice(start, end) });
    element.append(text.slice(done, start), mark);
    done = end;
  }
  element.append(text.slice(done));
  return element;
}

/** Arriving from a result on another page. */
async function showChosenResult() {
  const url = new URL(location.href);
  const typed = url.searchParams.get(FIND);
  if (!typed) return;
  url.searchParams.delete(FIND);
  history.replaceState(null, "", url);
  // By then the browser has gone to the heading, and the text has its final layout.
  await document.fonts.ready;
  showMatch(typed, decodeURIComponent(url.hash.slice(1)));
}

const box = document.querySelector(".search");
if (box instanceof HTMLElement) new SearchBox(box);
addEventListener("load", showChosenResult);
