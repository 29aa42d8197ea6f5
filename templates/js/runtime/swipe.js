// A browser moves a slider to wherever a finger lands, even if the finger then scrolls the page.

// How far a finger moves before its direction is known.
const SWIPE_PIXELS = 8;

/**
 * Holds a touched slider still until the touch turns out to be a tap or a sideways drag.
 * @param {HTMLInputElement} input
 */
export function ignoreScrolling(input) {
  input.addEventListener("pointerdown", (down) => {
    if (down.pointerType === "mouse") return;
    const before = input.value;
    let held = before;
    let scrolling = false;
    const undecided = new AbortController();
    const options = { signal: undecided.signal, passive: true };
    const accept = () => {
      undecided.abort();
      if (scrolling || held === before) return;
      input.value = held;
      input.dispatchEvent(new Event("input", { bubbles: true }));
    };

    input.addEventListener("input", (event) => {
      event.stopPropagation();
      held = input.value;
      input.value = before;
    }, options);
    input.addEventListener("pointermove", (event) => {
      const across = Math.abs(event.clientX - down.clientX);
      const along = Math.abs(event.clientY - down.clientY);
      if (Math.max(across, along) < SWIPE_PIXELS) return;
      scrolling ||= along > across;
      if (!scrolling) accept();
    }, options);
    input.addEventListener("pointercancel", () => (scrolling = true), options);
    // After `pointercancel`, only the touch events tell when the finger lifts.
    for (const end of ["pointerup", "touchend", "touchcancel"]) input.addEventListener(end, accept, options);
  });
}
