// Changes to the page that can be taken back, so that a new size starts from the author's slides.
// Elements are moved and never copied, because figures and readouts are alive.

export class Edits {
  constructor() {
    /** @type {(() => void)[]} */
    this.undos = [];
  }

  /** @param {number} kept how many of the earliest changes stay */
  undo(kept = 0) {
    for (const undo of this.undos.splice(kept).reverse()) undo();
  }

  /**
   * Keeps a change only if it `works`.
   * @param {() => void} change
   * @param {() => boolean} works
   */
  attempt(change, works) {
    const earlier = this.undos.length;
    change();
    if (works()) return true;
    this.undo(earlier);
    return false;
  }

  /**
   * Puts a new node in place by `put`.
   * @template {Element} T
   * @param {T} node
   * @param {(node: T) => void} put
   */
  add(node, put) {
    put(node);
    this.undos.push(() => node.remove());
    return node;
  }

  /**
   * Moves an element by `put`.
   * @param {Element} element
   * @param {(element: Element) => void} put
   */
  move(element, put) {
    const { parentNode, nextSibling } = element;
    put(element);
    this.undos.push(() => parentNode?.insertBefore(element, nextSibling));
  }

  /**
   * @param {Element} element
   * @param {string} name
   */
  mark(element, name) {
    element.classList.add(name);
    this.undos.push(() => element.classList.remove(name));
  }

  /**
   * @param {HTMLElement} element
   * @param {string} name
   * @param {number | string} value
   */
  style(element, name, value) {
    const before = element.style.getPropertyValue(name);
    element.style.setProperty(name, String(value));
    this.undos.push(() => element.style.setProperty(name, before));
  }

  /**
   * Moves `node` and all after it into a twin of their parent, which then follows that parent.
   * @param {Node} node
   */
  splitBefore(node) {
    const parent = /** @type {HTMLElement} */ (node.parentElement);
    const twin = /** @type {HTMLElement} */ (parent.cloneNode());
    twin.removeAttribute("id");
    const children = [...parent.childNodes];
    twin.append(...children.slice(children.findIndex((child) => child === node)));
    parent.after(twin);
    this.undos.push(() => {
      parent.append(...twin.childNodes);
      twin.remove();
    });
    return twin;
  }

  /**
   * @param {Text} text
   * @param {number} offset
   */
  splitText(text, offset) {
    const rest = text.splitText(offset);
    this.undos.push(() => {
      text.appendData(rest.data);
      rest.remove();
    });
    return rest;
  }
}
