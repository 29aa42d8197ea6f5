// Using a slide's room well: a little smaller if that saves a slide, and larger if much is empty.
import { all } from "../runtime/dom.js";
import { boxOf, is, isWhole, shownIn } from "./boxes.js";
import { HEADINGS } from "./breaks.js";
import { FIGURES, SCROLLING } from "./fitting.js";

/** @import { Room } from "./breaks.js" */
/** @import { Edits } from "./edits.js" */

// slides.css multiplies the sizes of text and of images by these.
const SMALLER_TEXT = 0.9;
const SMALLER_IMAGES = 0.8;
const LARGER_TEXT = [1.25, 1.12];
const LARGER_IMAGES = [1.6, 1.4, 1.2];
/** A slide that is overfull by more than this share would be crowded if it were squeezed. */
const MOST_EXCESS = 0.14;
/** The share of a slide's spare height that goes above its body. */
const ABOVE = 0.35;

/**
 * Whether all fits once it is a little smaller. If not, nothing is changed.
 * @param {Room} room
 * @param {Edits} edits
 */
export function squeeze(room, edits) {
  if (shownIn(room.slide).some((block) => boxOf(block).bottom > room.bottom + MOST_EXCESS * room.height)) return false;
  const change = () => {
    edits.style(room.slide, "--text", SMALLER_TEXT);
    edits.style(room.slide, "--images", SMALLER_IMAGES);
  };
  return edits.attempt(change, () => room.holdsAll());
}

/**
 * For a slide that has all that it will hold.
 * @param {Room} room
 * @param {Edits} edits
 */
export function fill(room, edits) {
  const { slide } = room;
  const blocks = shownIn(slide);
  if (!blocks.length || slide.matches(".opening")) return;
  const spare = () => room.bottom - boxOf(blocks[blocks.length - 1]).bottom;
  /**
   * @param {string} name
   * @param {number[]} sizes
   * @param {() => boolean} fits
   */
  const enlarge = (name, sizes, fits) => sizes.some((size) => edits.attempt(() => edits.style(slide, name, size), fits));

  if (!slide.querySelector(FIGURES) && !slide.style.getPropertyValue("--text")) {
    if (slide.querySelector("img")) enlarge("--images", LARGER_IMAGES, () => room.holdsAll());
    enlarge("--text", LARGER_TEXT, () => spare() > 0.08 * room.height && all(SCROLLING, slide).every(isWhole));
  }
  const [first, second] = blocks;
  const body = second && is(first, HEADINGS) ? second : first;
  if (body instanceof HTMLElement && spare() > 0) {
    const gap = body === first ? 0 : boxOf(body).top - boxOf(first).bottom;
    edits.style(body, "margin-top", `${gap + ABOVE * spare()}px`);
  }
}
