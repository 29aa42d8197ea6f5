// A figure's controls together: which state they select, and who follows it.
import { CONTROL_KINDS } from "./control-kinds.js";
import { all } from "./dom.js";

/** @import { Control } from "./control-kinds.js" */
/** @import { Varying } from "./types.js" */

export class Controls {
  /** @param {HTMLElement} figure */
  constructor(figure) {
    this.list = all(".control", figure).map((element) => CONTROL_KINDS[element.dataset.kind ?? ""](element));
    /** @type {(() => void)[]} */
    this.followers = [];
    /** Called whenever the reader, and not the player, is about to move something. */
    this.onUse = () => {};
  }

  /** @param {string} name */
  named(name) {
    return /** @type {Control} */ (this.list.find((control) => control.name === name));
  }

  /** @param {Control} control */
  rowOf(control) {
    return control.by ? this.named(control.by).index : 0;
  }

  /** @param {Control} control */
  countOf(control) {
    return control.counts[this.rowOf(control)];
  }

  /**
   * The mixed-radix number of the positions, as `figures/states.py` numbers them.
   * @param {Varying} varying
   */
  stateOf(varying) {
    return varying.controls
      .map((name) => this.named(name))
      .reduce((state, control) => state * Math.max(...control.counts) + control.index, 0);
  }

  positions() {
    return new Map(this.list.map((control) => [control.name, control.index]));
  }

  firstPositions() {
    return new Map(this.list.map((control) => [control.name, control.first]));
  }

  /** The controls that are not where the page opened with them. */
  moved() {
    return this.list.filter((control) => control.index !== control.first);
  }

  /**
   * Calls `follower` now and after every move.
   * @param {() => void} follower
   */
  follow(follower) {
    this.followers.push(follower);
    follower();
  }

  /**
   * A move that the reader makes.
   * @param {Map<string, number>} [positions]
   */
  set(positions) {
    this.onUse();
    this.move(positions);
  }

  /**
   * Sets the controls that `positions` names, and shows the state that all of them then select.
   * @param {Map<string, number>} [positions]
   */
  move(positions = new Map()) {
    // A control comes after the one it depends on, so its row is settled when its turn comes.
    for (const control of this.list) {
      control.useRow?.(this.rowOf(control));
      const index = positions.get(control.name);
      if (index !== undefined) control.index = index;
    }
    for (const follower of this.followers) follower();
  }
}
