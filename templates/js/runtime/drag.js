// Dragging on a plot, which moves the sliders whose values are places on its axes.

/** @import { Controls } from "./controls.js" */
/** @import { Drag, DraggedSlider } from "./types.js" */
/** @typedef {"x" | "y"} Axis */
/** @typedef {Record<Axis, number>} Point In pixels from the top left of the plot's canvas. */

// How far a finger moves sideways before that counts as a drag and not as a scroll.
const SWIPE_PIXELS = 8;

/** @type {Record<string, { axis: Axis, towards: number }>} */
const ARROWS = {
  ArrowLeft: { axis: "x", towards: -1 },
  ArrowRight: { axis: "x", towards: 1 },
  ArrowUp: { axis: "y", towards: -1 },
  ArrowDown: { axis: "y", towards: 1 },
};

/** A plot with its grips. A pointer moves the one that is nearest where it comes down. */
export class DraggedPlot {
  /**
   * @param {any} view The plot's view.
   * @param {Drag[]} drags
   * @param {Controls} controls
   * @param {Float64Array} numbers
   */
  constructor(view, drags, controls, numbers) {
    this.view = view;
    /** @type {HTMLElement} */
    const panel = view.root.el.closest(".panel");
    this.grips = drags.map((drag) => new Grip(view, panel, drag, controls, numbers));
    const axes = new Set([...(panel.dataset.drag ?? ""), ...this.grips.flatMap((grip) => [...grip.sliders.keys()])]);
    panel.dataset.drag = [...axes].sort().join("");
    panel.addEventListener("pointerdown", (down) => this.begin(down));
  }

  /**
   * @param {PointerEvent} event
   * @returns {Point}
   */
  pointOf(event) {
    const { left, top } = canvasBox(this.view);
    return { x: event.clientX - left, y: event.clientY - top };
  }

  /** @param {PointerEvent} down */
  begin(down) {
    const start = this.pointOf(down);
    const onGrip = this.grips.some((grip) => grip.element === down.target);
    if (down.button || !(onGrip || this.view.frame.bbox.contains(start.x, start.y))) return;
    const grip = this.grips.reduce((a, b) => (b.distanceTo(start) < a.distanceTo(start) ? b : a));
    const follow = (/** @type {PointerEvent} */ event) => grip.moveTo(this.pointOf(event));
    if (down.pointerType === "mouse") follow(down);

    // Away from the grip a finger may mean to scroll, in which case the browser cancels it.
    let dragging = down.pointerType === "mouse" || onGrip;
    const over = new AbortController();
    /** @type {(type: "pointermove" | "pointerup" | "pointercancel", listener: (event: PointerEvent) => void) => void} */
    const on = (type, listener) =>
      addEventListener(type, (event) => event.pointerId === down.pointerId && listener(event), { signal: over.signal });
    on("pointermove", (event) => {
      const across = Math.abs(event.clientX - down.clientX);
      const along = Math.abs(event.clientY - down.clientY);
      dragging ||= !grip.sliders.has("y") && across > SWIPE_PIXELS && across > along;
      if (dragging) follow(event);
    });
    on("pointerup", (event) => {
      if (!dragging) follow(event);
      over.abort();
    });
    on("pointercancel", () => over.abort());
  }
}

/**
 * @param {any} view
 * @returns {DOMRect}
 */
function canvasBox(view) {
  return view.canvas_view.el.getBoundingClientRect();
}

/** The handle of one `fig.drag`. To a keyboard and a screen reader it is a slider. */
class Grip {
  /**
   * @param {any} view
   * @param {HTMLElement} panel
   * @param {Drag} drag
   * @param {Controls} controls
   * @param {Float64Array} numbers
   */
  constructor(view, panel, drag, controls, numbers) {
    this.view = view;
    this.panel = panel;
    this.controls = controls;
    this.numbers = numbers;
    /** @type {Map<Axis, DraggedSlider>} */
    this.sliders = new Map();
    if (drag.x) this.sliders.set("x", drag.x);
    if (drag.y) this.sliders.set("y", drag.y);
    this.moved = [...this.sliders.values()].map((slider) => controls.named(slider.name));

    this.element = Object.assign(document.createElement("div"), { className: "grip", tabIndex: 0 });
    this.element.dataset.axes = [...this.sliders.keys()].join("");
    this.element.setAttribute("role", "slider");
    this.element.setAttribute("aria-label", this.moved.map((control) => control.label).join(", "));
    this.element.setAttribute("aria-valuemin", "0");
    if (!drag.x) this.element.setAttribute("aria-orientation", "vertical");
    this.element.addEventListener("keydown", (event) => this.press(event));
    panel.append(this.element);
    // Measuring lays the whole page out, which is too slow for every step.
    this.origin = this.canvasOrigin();
    const sizes = new ResizeObserver(() => {
      this.origin = this.canvasOrigin();
      this.place();
    });
    for (const box of [panel, view.canvas_view.el]) sizes.observe(box);
    view.repainted.connect(() => this.place());
    controls.follow(() => this.show());
  }

  /**
   * Where each of a slider's positions lies on the canvas.
   * @param {Axis} axis
   * @param {DraggedSlider} slider
   * @returns {(index: number) => number}
   */
  pixels(axis, slider) {
    const row = slider.rows[this.controls.rowOf(this.controls.named(slider.name))];
    return (index) => this.view.frame[`${axis}_scale`].compute(this.numbers[row + index]);
  }

  /** @returns {Point} */
  point() {
    const frame = this.view.frame.bbox;
    const at = { x: frame.right - 8, y: frame.top + 7 };
    for (const [axis, slider] of this.sliders) {
      at[axis] = this.pixels(axis, slider)(this.controls.named(slider.name).index);
    }
    return {
      x: Math.min(Math.max(at.x, frame.left), frame.right),
      y: Math.min(Math.max(at.y, frame.top), frame.bottom),
    };
  }

  /**
   * A grip with one slider stands for a line across the plot.
   * @param {Point} other
   */
  distanceTo(other) {
    const own = this.point();
    return Math.hypot(...[...this.sliders.keys()].map((axis) => own[axis] - other[axis]));
  }

  /** Where the canvas lies in the panel. */
  canvasOrigin() {
    const canvas = canvasBox(this.view);
    const panel = this.panel.getBoundingClientRect();
    return { left: canvas.left - panel.left, top: canvas.top - panel.top };
  }

  place() {
    const { x, y } = this.point();
    this.element.style.left = `${this.origin.left + x}px`;
    this.element.style.top = `${this.origin.top + y}px`;
  }

  show() {
    const [first] = this.moved;
    this.element.setAttribute("aria-valuemax", String(this.controls.countOf(first) - 1));
    this.element.setAttribute("aria-valuenow", String(first.index));
    this.element.setAttribute("aria-valuetext", this.moved.map((control) => control.text).join(", "));
    this.place();
  }

  /** @param {Point} point */
  moveTo(point) {
    const positions = new Map();
    for (const [axis, slider] of this.sliders) {
      const control = this.controls.named(slider.name);
      const pixelOf = this.pixels(axis, slider);
      const distance = (/** @type {number} */ index) => Math.abs(pixelOf(index) - point[axis]);
      let nearest = control.index;
      for (let index = 0; index < this.controls.countOf(control); index++) {
        if (distance(index) < distance(nearest)) nearest = index;
      }
      positions.set(slider.name, nearest);
    }
    this.controls.set(positions);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const [[firstAxis, firstSlider]] = this.sliders;
    const arrow = ARROWS[event.key];
    const slider = (arrow && this.sliders.get(arrow.axis)) || firstSlider;
    const control = this.controls.named(slider.name);
    const last = this.controls.countOf(control) - 1;
    let index = { Home: 0, End: last }[event.key];
    if (arrow) {
      // An arrow points on the screen. Across a grip's only axis, up goes with right.
      const isAlong = this.sliders.has(arrow.axis);
      const pixelOf = this.pixels(isAlong ? arrow.axis : firstAxis, slider);
      const forward = Math.sign(pixelOf(last) - pixelOf(0)) || 1;
      const step = (isAlong ? arrow.towards : -arrow.towards) * forward * (event.shiftKey ? 10 : 1);
      index = Math.min(Math.max(control.index + step, 0), last);
    }
    if (index === undefined) return;
    event.preventDefault();
    this.controls.set(new Map([[slider.name, index]]));
  }
}
