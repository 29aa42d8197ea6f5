// A slider's play button.

/** @import { Control } from "./control-kinds.js" */
/** @import { Controls } from "./controls.js" */

const LONGEST_STEP_MS = 400;
const LONGEST_RUN_MS = 9000;

/** At most one slider of a figure plays at a time. */
export class Player {
  /**
   * @param {Controls} controls
   * @param {() => void} onPlay
   */
  constructor(controls, onPlay) {
    this.controls = controls;
    /** @type {Element | null} */
    this.pressed = null;
    this.nextFrame = 0;
    for (const control of controls.list) {
      const button = control.element.querySelector(".play");
      button?.addEventListener("click", () => {
        const wasPlaying = this.pressed === button;
        this.stop();
        if (wasPlaying) return;
        onPlay();
        this.play(control, button);
      });
    }
  }

  /**
   * @param {Control} control
   * @param {Element} button
   */
  play(control, button) {
    this.pressed = button;
    button.setAttribute("aria-pressed", "true");
    const last = this.controls.countOf(control) - 1;
    const from = control.index < last ? control.index : 0;
    const stepMs = Math.min(LONGEST_STEP_MS, LONGEST_RUN_MS / last);
    const began = performance.now();
    const step = () => {
      this.controls.move(new Map([[control.name, from + Math.floor((performance.now() - began) / stepMs)]]));
      if (control.index < last) this.nextFrame = requestAnimationFrame(step);
      else this.stop();
    };
    step();
  }

  stop() {
    this.pressed?.setAttribute("aria-pressed", "false");
    this.pressed = null;
    cancelAnimationFrame(this.nextFrame);
  }
}
