// Keys, a clicker, swipes, buttons and links, which all turn the deck.
import { one } from "../runtime/dom.js";
import { isWhole } from "./boxes.js";
import { targetOf } from "./deck.js";

/** @import { Deck } from "./deck.js" */

const SWIPE_PIXELS = 50;
/** These keep the arrow keys, Home and End. */
const CONTROLS = "input, select, textarea, audio, video, .grip, [role=slider], .speaker";
/** These keep the space bar. */
const PRESSED = "button, .panels summary, input:not([type=range])";
/** These keep every key but a clicker's. */
const TYPED_IN = "textarea, select, [contenteditable], input:not([type=range], [type=radio], [type=checkbox], [type=button], [type=submit])";
const VERTICAL = ["ArrowDown", "PageDown", " ", "ArrowUp", "PageUp"];

/** @param {Deck} deck */
export function steer(deck) {
  const bar = one(".steering", document);
  const letterSwitch = one("[data-do=letters]", bar);
  const [forward, back] = document.dir === "rtl" ? ["ArrowLeft", "ArrowRight"] : ["ArrowRight", "ArrowLeft"];
  /** @type {Record<string, () => void>} */
  const actions = {
    next: () => deck.next(),
    previous: () => deck.previous(),
    first: () => deck.go(0),
    last: () => deck.go(Infinity),
    fullScreen: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.()),
    notes() {
      deck.notes.hidden = !deck.notes.hidden;
      one("[data-do=notes]", bar).ariaPressed = String(!deck.notes.hidden);
      document.documentElement.classList.toggle("with-notes", !deck.notes.hidden);
      deck.layOut(false);
    },
    // Someone who dictates would press them by chance.
    letters() {
      letterSwitch.ariaPressed = String(letterSwitch.ariaPressed !== "true");
    },
  };
  /** @type {Record<string, string>} */
  const always = { PageDown: "next", PageUp: "previous" };
  /** @type {Record<string, string>} */
  const letters = { f: "fullScreen", F: "fullScreen", n: "notes", N: "notes" };
  /** @type {Record<string, string>} */
  const arrows = { [forward]: "next", ArrowDown: "next", [back]: "previous", ArrowUp: "previous", Home: "first", End: "last" };

  /** @param {KeyboardEvent} event */
  function actionOf(event) {
    const { key, shiftKey } = event;
    const [target] = event.composedPath(); // Bokeh's own inputs are in a shadow tree
    const within = (/** @type {string} */ selector) => target instanceof Element && target.closest(selector);
    if (key in always) return always[key];
    if (within(TYPED_IN)) return undefined;
    if (key === " ") return within(PRESSED) ? undefined : always[shiftKey ? "PageUp" : "PageDown"];
    if (key in letters) return letterSwitch.ariaPressed === "true" ? letters[key] : undefined;
    // A box that scrolls sideways needs its arrow keys too.
    return within(CONTROLS) || (target instanceof Element && isScroller(target)) ? undefined : arrows[key];
  }

  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actionOf(event);
    if (!action || (deck.flows && VERTICAL.includes(event.key) && hasMoreToSee(deck, action === "next"))) return;
    event.preventDefault();
    event.stopPropagation();
    actions[action]();
  };
  addEventListener("keydown", onKey, { capture: true });

  bar.hidden = false;
  bar.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) actions[target.dataset.do ?? ""]();
  });
  followSwipes((toLeft) => actions[arrows[toLeft ? "ArrowRight" : "ArrowLeft"]]());
  followLinks(deck);
  followSummaries(deck);
}

/** @param {Element} element */
function isScroller(element) {
  return !isWhole(element) && getComputedStyle(element).overflowX === "auto";
}

/**
 * Whether a slide that scrolls should do that before it takes a step.
 * @param {Deck} deck
 * @param {boolean} isDown
 */
function hasMoreToSee(deck, isDown) {
  if (!isDown) return scrollY > 0;
  const isStepInView = deck.waiting && deck.waiting.shows[0].getBoundingClientRect().top < innerHeight;
  return !isStepInView && scrollY + innerHeight < document.documentElement.scrollHeight - 2;
}

/**
 * Pressing an answer's title shows that answer. Nothing folds again, as the slide is fitted to it.
 * @param {Deck} deck
 */
function followSummaries(deck) {
  deck.main.addEventListener("click", (event) => {
    const summary = event.target instanceof Element && !event.target.closest("a, .panels") && event.target.closest("summary");
    if (!summary) return;
    event.preventDefault();
    const step = deck.steps.find(({ shows }) => shows[0].parentElement === summary.parentElement);
    if (step) deck.take(step);
  });
}

/** @param {(toLeft: boolean) => void} turn */
function followSwipes(turn) {
  /** @type {Touch | undefined} */
  let start;
  addEventListener("touchstart", (event) => {
    const { touches, target } = event;
    const isTaken = target instanceof Element && target.closest(`${CONTROLS}, .controls, [data-drag], [data-chart].in-use`);
    const isZoomed = (visualViewport?.scale ?? 1) > 1.01;
    const scrolls = event.composedPath().some((at) => at instanceof Element && isScroller(at));
    start = touches.length === 1 && !isTaken && !isZoomed && !scrolls ? touches[0] : undefined;
  });
  addEventListener("touchend", ({ changedTouches: [end] }) => {
    if (!start) return;
    const across = end.clientX - start.clientX;
    if (Math.abs(across) > Math.max(SWIPE_PIXELS, 2 * Math.abs(end.clientY - start.clientY))) turn(across < 0);
  });
}

/**
 * A link leads to the slide of its target, and Back returns.
 * @param {Deck} deck
 */
function followLinks(deck) {
  addEventListener("hashchange", () => {
    deck.followAddress();
    // The browser could not move the focus to a target that was hidden.
    if (document.activeElement === document.body) deck.focusSlide();
  });
  // The figures' runtime takes over a link that sets controls, and expects the figure on display.
  const onClick = (/** @type {MouseEvent} */ { target }) => {
    const link = target instanceof Element && target.closest("a[data-set]");
    const figure = link && targetOf(link.getAttribute("href") ?? "");
    const index = figure ? deck.indexOf(figure) : undefined;
    if (!figure || index === undefined || index === deck.index) return;
    if (location.protocol !== "about:") history.pushState(null, "", location.href);
    deck.lead(figure);
    deck.writeAddress();
  };
  addEventListener("click", onClick, { capture: true });
}
