// Dragging on a plot, which moves the sliders whose values are places on its axes.

/** @import { Controls } from "./controls.js" */
/** @import { Drag, DraggedSlider } from "./types.js" */
/** @typedef {"x" | "y"} Axis */

// How far a finger moves sideways before that counts as a drag and not as a scroll.
const SWIPE_PIXELS = 8;

export class Grip {
  /**
   * @param {any} view The plot's view.
   * @param {Drag} drag
   * @param {Controls} controls
   * @param {Float64Array} numbers
   */
  constructor(view, drag, controls, numbers) {
    this.view = view;
    this.controls = controls;
    this.numbers = numbers;
    /** @type {Map<Axis, DraggedSlider>} */
    this.sliders = new Map();
    if (drag.x) this.sliders.set("x", drag.x);
    if (drag.y) this.sliders.set("y", drag.y);

    /** @type {HTMLElement} */
    this.panel = view.root.el.closest(".panel");
    this.panel.dataset.drag = [...this.sliders.keys()].join("");
    this.element = this.panel.appendChild(Object.assign(document.createElement("div"), { className: "grip" }));
    this.panel.addEventListener("pointerdown", (down) => this.begin(down));
    view.repainted.connect(() => this.place());
    controls.follow(() => this.place());
  }

  /** @returns {DOMRect} */
  canvasBox() {
    return this.view.canvas_view.el.getBoundingClientRect();
  }

  /** @param {PointerEvent} event */
  pointOf(event) {
    const { left, top } = this.canvasBox();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  /**
   * Where a slider's position lies on the canvas.
   * @param {Axis} axis
   * @param {DraggedSlider} slider
   * @param {number} index
   * @returns {number}
   */
  pixelOf(axis, slider, index) {
    const row = this.controls.rowOf(this.controls.named(slider.name));
    return this.view.frame[`${axis}_scale`].compute(this.numbers[slider.rows[row] + index]);
  }

  place() {
    const frame = this.view.frame.bbox;
    const at = { x: frame.right - 8, y: frame.top + 7 };
    for (const [axis, slider] of this.sliders) {
      at[axis] = this.pixelOf(axis, slider, this.controls.named(slider.name).index);
    }
    const canvas = this.canvasBox();
    const panel = this.panel.getBoundingClientRect();
    this.element.style.left = `${canvas.left - panel.left + Math.min(Math.max(at.x, frame.left), frame.right)}px`;
    this.element.style.top = `${canvas.top - panel.top + Math.min(Math.max(at.y, frame.top), frame.bottom)}px`;
  }

  /** @param {PointerEvent} event */
  moveTo(event) {
    const point = this.pointOf(event);
    for (const [axis, slider] of this.sliders) {
      const control = this.controls.named(slider.name);
      const distance = (/** @type {number} */ index) => Math.abs(this.pixelOf(axis, slider, index) - point[axis]);
      let nearest = control.index;
      for (let index = 0; index < this.controls.countOf(control); index++) {
        if (distance(index) < distance(nearest)) nearest = index;
      }
      control.index = nearest;
      control.element.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  /** @param {PointerEvent} down */
  begin(down) {
    const { x, y } = this.pointOf(down);
    const onGrip = down.target === this.element;
    if (down.button || !(onGrip || this.view.frame.bbox.contains(x, y))) return;
    if (down.pointerType === "mouse") this.moveTo(down);

    // Away from the grip a finger may mean to scroll, in which case the browser cancels it.
    let dragging = down.pointerType === "mouse" || onGrip;
    const over = new AbortController();
    /** @type {(type: "pointermove" | "pointerup" | "pointercancel", listener: (event: PointerEvent) => void) => void} */
    const on = (type, listener) =>
      addEventListener(type, (event) => event.pointerId === down.pointerId && listener(event), { signal: over.signal });
    on("pointermove", (event) => {
      const across = Math.abs(event.clientX - down.clientX);
      const along = Math.abs(event.clientY - down.clientY);
      dragging ||= !this.sliders.has("y") && across > SWIPE_PIXELS && across > along;
      if (dragging) this.moveTo(event);
    });
    on("pointerup", (event) => {
      if (!dragging) this.moveTo(event);
      over.abort();
    });
    on("pointercancel", () => over.abort());
  }
}
