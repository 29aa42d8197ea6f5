// What a plot does for a keyboard and for a finger.

// A finger is less exact than a mouse, so marks this many pixels from it count too.
const REACHES = [0, 4, 8, 12, 16];
const DIRECTIONS = 12;

/**
 * BokehJS makes every plot a tab stop, though only tools that draw, edit or select take keys.
 * @param {any} view A plot's view.
 */
export function dropIdleTabStop(view) {
  /** @type {{ type: string }[]} */
  const tools = view.model.toolbar.tools;
  if (!tools.some((tool) => /Draw|Edit|Select/.test(tool.type))) view.canvas_view.events_el.tabIndex = -1;
}

/**
 * BokehJS shows a tooltip while a pointer hovers, which a finger never does. So a tap leaves a
 * pretended mouse on the nearest mark, until the next touch.
 * @param {any} view A plot's view.
 */
export function showTooltipsOnTap(view) {
  /** @type {any[]} */
  const tools = view.model.toolbar.tools;
  if (!tools.some((tool) => tool.type === "HoverTool")) return;
  /** @type {HTMLElement} */
  const surface = view.canvas_view.events_el;
  /** @type {any[]} */
  const renderers = view.model.data_renderers;
  const isOnMark = () => renderers.some((renderer) => renderer.data_source?.inspected.is_empty() === false);
  const pretend = (/** @type {string} */ type, place = {}) =>
    surface.dispatchEvent(new PointerEvent(type, { isPrimary: true, pointerId: -1, ...place }));

  let isFinger = false;
  surface.addEventListener("pointerdown", (down) => (isFinger = down.pointerType !== "mouse"));
  surface.addEventListener("click", (tap) => {
    if (!isFinger) return;
    for (const place of placesAround(tap)) {
      pretend("pointermove", place);
      if (isOnMark()) break;
    }
    addEventListener("pointerdown", () => pretend("pointerout"), { once: true, capture: true });
  });
}

/**
 * Nearest first.
 * @param {MouseEvent} event
 */
function* placesAround({ clientX, clientY }) {
  for (const reach of REACHES) {
    for (let turn = 0; turn < (reach ? DIRECTIONS : 1); turn++) {
      const angle = (2 * Math.PI * turn) / DIRECTIONS;
      yield { clientX: clientX + reach * Math.cos(angle), clientY: clientY + reach * Math.sin(angle) };
    }
  }
}
