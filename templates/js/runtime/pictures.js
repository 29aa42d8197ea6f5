// Pictures: each state is markup that takes the poster's place.
import { all, one } from "./dom.js";
import { inflateText } from "./unpack.js";

/** @import { Controls } from "./controls.js" */
/** @import { Picture, States } from "./types.js" */

const ID_TOKEN = "__cutline__";

/**
 * @param {HTMLElement} figure
 * @param {Controls} controls
 * @param {States} states
 */
export async function startPictures(figure, controls, states) {
  // The page itself wrote a widget's states, since they may hold its links and references.
  for (const written of all('[data-part="markup"]', figure)) {
    states.pictures[0].markup = JSON.parse(await inflateText(written));
  }
  all('.panel[data-kind="picture"] .picture', figure).forEach((element, i) => {
    const picture = states.pictures[i];
    const screen = new Screen(element, picture);
    controls.follow(() => screen.show(picture.order[controls.stateOf(picture)]));
  });
}

class Screen {
  /**
   * @param {HTMLElement} element
   * @param {Picture} picture
   */
  constructor(element, picture) {
    this.holder = one("div", element);
    this.ids = element.dataset.ids ?? "";
    this.markup = picture.markup;
    this.poster = [...this.holder.childNodes];
    this.wanted = 0;
    this.decoding = false;
  }

  /** @param {number} number of the markup; 0 is the poster, which is shown at once for print */
  show(number) {
    if (number === this.wanted) return;
    this.wanted = number;
    if (!number) this.holder.replaceChildren(...this.poster);
    else if (!this.decoding) this.draw(number);
  }

  /** @param {number} number */
  async draw(number) {
    const next = document.createElement("div");
    next.innerHTML = this.markup[number].replaceAll(ID_TOKEN, this.ids);
    // An image is blank until it is decoded, so the last state stays up until then.
    const images = /** @type {NodeListOf<HTMLImageElement>} */ (next.querySelectorAll("image, img"));
    if (images.length) {
      this.decoding = true;
      await Promise.allSettled([...images].map((image) => image.decode?.()));
      this.decoding = false;
    }
    if (!this.wanted) return;
    this.holder.replaceChildren(...next.childNodes);
    if (this.wanted !== number) this.draw(this.wanted);
  }
}
