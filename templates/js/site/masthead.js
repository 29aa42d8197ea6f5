// The masthead comes to the reader, so that she keeps her place in the text.
import { showPlace } from "./contents.js";

/** In pixels, how far a hand has to scroll back for it. */
const SCROLL_BACK = 60;

/**
 * It stays at the top while search has brought the focus into it. On a narrow screen, where it is
 * the only way to the menus, scrolling back by hand brings it too. Whatever else is used sends it
 * away, so that it covers neither the focus nor the target of a link.
 * @param {HTMLElement} masthead
 */
export function holdMasthead(masthead) {
  const hold = (/** @type {boolean} */ held) => masthead.classList.toggle("held", held);
  let [byHand, lowest] = [false, 0];

  masthead.querySelector(".search")?.addEventListener("focusin", () => hold(true));
  masthead.querySelector(".search")?.addEventListener("focusout", () => requestAnimationFrame(() => {
    if (!masthead.matches(":focus-within, :active")) hold(false);
  }));
  for (const type of ["focusin", "click", "keydown", "hashchange"]) {
    addEventListener(type, ({ target }) => {
      byHand = false;
      if (!(target instanceof Node && masthead.contains(target)) && !masthead.matches(":focus-within")) hold(false);
    });
  }
  for (const type of ["wheel", "touchmove"]) addEventListener(type, () => (byHand = true), { passive: true });
  addEventListener("scroll", () => {
    if (!byHand || scrollY >= lowest) {
      if (byHand && !masthead.querySelector(".search :focus")) hold(false);
      lowest = scrollY;
    } else if (lowest - scrollY > SCROLL_BACK) {
      const hasRoom = innerHeight > 6 * masthead.offsetHeight && !isTourAtTop();
      if (masthead.querySelector(".to-menu")?.checkVisibility()) hold(hasRoom);
      lowest = scrollY;
    }
  }, { passive: true });
}

function isTourAtTop() {
  const boxes = [...document.querySelectorAll(".tour.pinned")].map((tour) => tour.getBoundingClientRect());
  return boxes.some(({ top, bottom }) => top < innerHeight / 4 && bottom > 0);
}

/**
 * On a narrow screen the menus follow the text. With scripts, their link opens them over it.
 * @param {HTMLElement} link
 * @param {HTMLElement} menus
 */
export function offerDrawer(link, menus) {
  const isOpen = () => menus.matches(":popover-open");
  const close = () => isOpen() && menus.hidePopover();
  link.ariaExpanded = "false";
  link.addEventListener("click", (event) => {
    event.preventDefault();
    Object.assign(menus, { popover: "auto", tabIndex: -1 }).showPopover();
    menus.focus({ preventScroll: true });
    showPlace();
  });
  menus.addEventListener("toggle", () => {
    link.ariaExpanded = String(isOpen());
    if (!isOpen()) menus.popover = null;
  });
  // The shade beside the drawer is part of it, so that a tap there reaches nothing in the text.
  menus.addEventListener("click", ({ target }) => {
    if (target === menus || (target instanceof Element && target.closest("a"))) close();
  });
  addEventListener("resize", () => !link.checkVisibility() && close());
  addEventListener("focusin", ({ target }) => target instanceof Node && !menus.contains(target) && close());
}
