// Pictures: each state is markup that takes the poster's place.
import { all, one } from "./dom.js";
import { Store } from "./unpack.js";

/** @import { Controls } from "./controls.js" */
/** @import { States } from "./types.js" */

const ID_TOKEN = "__cutline__";

/**
 * @param {HTMLElement} figure
 * @param {Controls} controls
 * @param {States} states
 */
export async function startPictures(figure, controls, states) {
  // The page itself wrote a widget's states, since they may hold its links and references.
  const written = figure.querySelector('[data-part="markup"]')?.textContent;
  const starts = all('.panel[data-kind="picture"] .picture', figure).map(async (element, i) => {
    const picture = states.pictures[i];
    const store = new Store(written ?? picture.markup);
    const wanted = () => picture.order[controls.stateOf(picture)];
    // Most states need the first block, and a link may have chosen a state already.
    await Promise.all([store.text(0), store.text(wanted())]);
    const screen = new Screen(element, store);
    controls.follow(() => screen.show(wanted()));
    markHiddenSides(element, screen.holder);
  });
  await Promise.all(starts);
}

/**
 * Says on which sides a picture that scrolls has more to see.
 * @param {HTMLElement} element
 * @param {HTMLElement} holder
 */
function markHiddenSides(element, holder) {
  const mark = () => {
    element.classList.toggle("more-left", holder.scrollLeft > 1);
    element.classList.toggle("more-right", holder.scrollWidth - holder.clientWidth - holder.scrollLeft > 1);
  };
  holder.addEventListener("scroll", mark, { passive: true });
  new ResizeObserver(mark).observe(holder);
}

class Screen {
  /**
   * @param {HTMLElement} element
   * @param {Store} store
   */
  constructor(element, store) {
    this.holder = one("div", element);
    this.ids = element.dataset.ids ?? "";
    this.store = store;
    this.poster = [...this.holder.childNodes];
    this.wanted = 0;
    this.busy = false;
  }

  /** @param {number} number of the markup; 0 is the poster, which is shown at once for print */
  show(number) {
    if (number === this.wanted) return;
    this.wanted = number;
    if (!number) this.holder.replaceChildren(...this.poster);
    else if (!this.busy) this.draw(number);
  }

  /** @param {number} number */
  async draw(number) {
    this.busy = true;
    const markup = this.store.peek(number) ?? (await this.store.text(number));
    const next = document.createElement("div");
    next.innerHTML = markup.replaceAll(ID_TOKEN, this.ids);
    // An image is blank until it is decoded, so the last state stays up until then.
    const images = /** @type {NodeListOf<HTMLImageElement>} */ (next.querySelectorAll("image, img"));
    if (images.length) await Promise.allSettled([...images].map((image) => image.decode?.()));
    this.busy = false;
    if (!this.wanted) return;
    this.holder.replaceChildren(...next.childNodes);
    if (this.wanted !== number) this.draw(this.wanted);
  }
}
