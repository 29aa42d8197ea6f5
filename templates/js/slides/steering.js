// Keys, a clicker, swipes, buttons and links, which all turn the deck.
import { one } from "../runtime/dom.js";
import { targetOf } from "./deck.js";

/** @import { Deck } from "./deck.js" */

const SWIPE_PIXELS = 50;
/** These keep the arrow keys, Home and End; the buttons among them keep the space bar. */
const CONTROLS = "input, select, textarea, audio, video, .grip, [role=slider]";
const PRESSED = "button, summary, input:not([type=range])";

/** @param {Deck} deck */
export function steer(deck) {
  const bar = one(".steering", document);
  const [forward, back] = document.dir === "rtl" ? ["ArrowLeft", "ArrowRight"] : ["ArrowRight", "ArrowLeft"];
  /** @type {Record<string, () => void>} */
  const actions = {
    next: () => deck.next(),
    previous: () => deck.previous(),
    first: () => deck.go(0),
    last: () => deck.go(Infinity, Infinity),
    fullScreen: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.()),
    notes() {
      deck.notes.hidden = !deck.notes.hidden;
      one("[data-do=notes]", bar).ariaPressed = String(!deck.notes.hidden);
    },
  };
  /** @type {Record<string, string>} */
  const always = { PageDown: "next", PageUp: "previous" };
  /** @type {Record<string, string>} */
  const letters = { f: "fullScreen", F: "fullScreen", n: "notes", N: "notes" };
  /** @type {Record<string, string>} */
  const arrows = { [forward]: "next", ArrowDown: "next", [back]: "previous", ArrowUp: "previous", Home: "first", End: "last" };

  /** @param {KeyboardEvent} event */
  function actionOf({ key, target, shiftKey }) {
    const within = (/** @type {string} */ selector) => target instanceof Element && target.closest(selector);
    if (key in always) return always[key];
    if (within("textarea, input[type=text], input:not([type])")) return undefined;
    if (key === " ") return within(PRESSED) ? undefined : always[shiftKey ? "PageUp" : "PageDown"];
    return letters[key] ?? (within(CONTROLS) ? undefined : arrows[key]);
  }

  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actionOf(event);
    if (!action) return;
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
}

/** @param {(toLeft: boolean) => void} turn */
function followSwipes(turn) {
  /** @type {Touch | undefined} */
  let start;
  addEventListener("touchstart", ({ touches, target }) => {
    const isTaken = target instanceof Element && target.closest(`${CONTROLS}, .controls, [data-drag], [data-chart].in-use`);
    const isZoomed = (visualViewport?.scale ?? 1) > 1.01;
    start = touches.length === 1 && !isTaken && !isZoomed ? touches[0] : undefined;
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
  addEventListener("hashchange", () => deck.followAddress());
  // The figures' runtime takes over a link that sets controls, and expects the figure on display.
  const onClick = (/** @type {MouseEvent} */ { target }) => {
    const link = target instanceof Element && target.closest("a[data-set]");
    const figure = link && targetOf(link.getAttribute("href") ?? "");
    const index = figure ? deck.indexOf(figure) : undefined;
    if (index === undefined || index === deck.index) return;
    if (location.protocol !== "about:") history.pushState(null, "", location.href);
    deck.go(index);
  };
  addEventListener("click", onClick, { capture: true });
}
