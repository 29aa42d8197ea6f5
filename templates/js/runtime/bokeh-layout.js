// Keeping live plots in the layout that their posters have, on a wide screen or a narrow one.
import { all, one } from "./dom.js";

/** @import { PlotStates } from "./bokeh-types.js" */

export class Layout {
  /**
   * @param {HTMLElement} figure
   * @param {PlotStates} states
   */
  constructor(figure, states) {
    this.panels = one(".panels", figure);
    this.lives = all('[data-kind="bokeh"] .live', figure);
    this.rigidWidths = states.rigidWidths;
    /** @type {(() => void)[]} */
    this.followers = [];
    this.isNarrow = false;
    this.update();
    new ResizeObserver(() => this.update()).observe(this.panels);
  }

  /** @param {() => void} follower Called after each change of layout. */
  onChange(follower) {
    this.followers.push(follower);
  }

  update() {
    // The style sheet decides, so that the poster and the plot cannot disagree.
    const isNarrow = getComputedStyle(this.panels).display === "grid";
    for (const [index, { wide, narrow }] of this.rigidWidths.entries()) {
      if (wide) this.lives[index].style.maxWidth = `${isNarrow ? narrow : wide}px`;
    }
    if (isNarrow === this.isNarrow) return;
    this.isNarrow = isNarrow;
    for (const follower of this.followers) follower();
  }
}

/**
 * Where a plot is squeezed below the width that it was made for, its height follows.
 * @param {any} view A plot's view.
 * @param {number} ratio
 */
export function keepShape(view, ratio) {
  const correct = () => {
    const { width, height } = view.frame.bbox;
    const lacking = width / ratio - height;
    if (width > 0 && Math.abs(lacking) >= 1) view.model.height = Math.round(view.bbox.height + lacking);
  };
  view.repainted.connect(() => queueMicrotask(correct));
  correct();
}
