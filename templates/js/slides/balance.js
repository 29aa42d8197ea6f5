// Ending a slide earlier than it must, so that the next starts at a heading or is not near empty.
import { boxOf, is, shownIn } from "./boxes.js";
import { HEADINGS, ROWS, isFirstOn } from "./breaks.js";
import { FIGURES } from "./fitting.js";

/** @import { Room } from "./breaks.js" */

// In the units of `cost`, where one empty slide is 1.
const FOR_A_HEADING = 0.35;
const AGAINST_A_SPLIT = 0.15;

/**
 * The best node to start the next slide, of `latest` and the blocks before it.
 * @param {Node} latest
 * @param {Room} room
 */
export function balancedBreak(latest, room) {
  const blocks = shownIn(room.slide);
  const figure = room.slide.querySelector(FIGURES);
  const text = blocks.filter((block) => !figure || block.compareDocumentPosition(figure) === Node.DOCUMENT_POSITION_FOLLOWING);
  const end = Math.max(...text.map((block) => boxOf(block).bottom));

  /**
   * Emptiness is squared, so two slides that are half full beat a full one and an empty one.
   * @param {Node} node
   */
  function cost(node) {
    const { top } = boxOf(node);
    const rest = Math.max(0, end - top) / room.height;
    const further = Math.ceil(rest);
    const emptyHere = (room.bottom - top) / room.height;
    const emptyLater = further && further * (1 - rest / further) ** 2;
    const isSplit = node.parentNode !== room.slide;
    return emptyHere ** 2 + emptyLater - (is(node, HEADINGS) ? FOR_A_HEADING : 0) + (isSplit ? AGAINST_A_SPLIT : 0);
  }

  const items = blocks.flatMap((block) => (is(block, "ul, ol") ? shownIn(block) : [block]));
  if (is(latest, ROWS)) items.push(...shownIn(/** @type {Node} */ (latest.parentNode)));
  const earlier = items.filter((item) => boxOf(item).top < boxOf(latest).top && !isFirstOn(item, room.slide));
  const choices = [latest, ...earlier.map((item) => room.withLeads(item))];
  return choices.reduce((best, choice) => (cost(choice) < cost(best) ? choice : best));
}
