// A browser cannot end a page between the rows of a formula. So a tall one is printed as a stack of
// strips, each a window on a copy of it. Together they look like the formula, brackets and all, and
// a page may end after any of them.

// In pixels on paper. A matrix stays whole if it fits on Letter with a line or two above it.
const TALLEST_MATRIX = 860;
const TALLEST_DERIVATION = 300;
const LEAST_STRIP = 80;

export function sliceTallFormulas() {
  const root = getComputedStyle(document.documentElement);
  const toPaper = parseFloat(root.getPropertyValue("--paper-rem")) / parseFloat(root.fontSize);
  const isTall = (/** @type {Element} */ math) => {
    const limit = math.matches(":has(> mtable:only-child)") ? TALLEST_DERIVATION : TALLEST_MATRIX;
    return math.getBoundingClientRect().height * toPaper > limit;
  };
  for (const math of [...document.querySelectorAll(".prose math:has(mtable)")].filter(isTall)) slice(math, toPaper);
}

export function unslice() {
  for (const stack of document.querySelectorAll(".strips")) stack.remove();
}

/**
 * @param {Element} math
 * @param {number} toPaper the size of type on paper, over its size now
 */
function slice(math, toPaper) {
  const stack = Object.assign(document.createElement("span"), { className: "strips" });
  math.before(stack);
  stack.style.fontSize = `${parseFloat(getComputedStyle(stack).fontSize) * toPaper}px`;
  const zoom = stack.currentCSSZoom ?? 1;
  const pixels = (/** @type {number} */ measured) => `${measured / zoom}px`;
  const model = addStrip(stack, math);
  const { top, bottom } = model.getBoundingClientRect();
  const tables = [...model.querySelectorAll("mtable")].map(measure);
  stack.replaceChildren();

  const cuts = [top, ...cutsBetween(tables.flatMap((table) => table.rows), top, bottom), bottom];
  for (const [index, to] of cuts.slice(1).entries()) {
    const from = cuts[index];
    const copy = addStrip(stack, math);
    // The strip has no height of its own, so rows that come out taller on paper still show whole.
    copy.style.marginBlock = `${pixels(top - from)} ${pixels(to - bottom)}`;
    copy.querySelectorAll("mtable").forEach((table, i) => {
      const rows = [...table.children].map((row, j) => ({ row, box: tables[i].rows[j] }));
      const above = rows.filter(({ box }) => box.bottom <= from + 1);
      const below = rows.filter(({ box }) => box.top >= to - 1);
      for (const unseen of [above, below].filter((part) => part.length)) {
        const height = unseen[unseen.length - 1].box.bottom - unseen[0].box.top;
        unseen[0].row.before(blankRow(tables[i].widths.map(pixels), pixels(height)));
        for (const { row } of unseen) row.remove();
      }
    });
  }
}

/** @param {Element} table */
function measure(table) {
  const rows = [...table.children];
  const fullest = rows.reduce((most, row) => (row.children.length > most.length ? [...row.children] : most), /** @type {Element[]} */ ([]));
  return { rows: rows.map((row) => row.getBoundingClientRect()), widths: fullest.map((cell) => cell.getBoundingClientRect().width) };
}

/**
 * It stands for the rows outside a strip, so that the columns and the brackets keep their sizes.
 * @param {string[]} widths
 * @param {string} height
 */
function blankRow(widths, height) {
  const row = document.createElementNS("http://www.w3.org/1998/Math/MathML", "mtr");
  row.innerHTML = widths.map((width) => `<mtd style="padding: 0"><mspace width="${width}" height="${height}"></mspace></mtd>`).join("");
  return row;
}

/**
 * The tops of the rows that start a strip. None cuts through a row that fits on a page, unless two
 * tables stand side by side and their rows never end together.
 * @param {DOMRect[]} rows
 * @param {number} top
 * @param {number} bottom
 */
function cutsBetween(rows, top, bottom) {
  const cuts = [];
  for (const edge of rows.map((row) => row.top).sort((a, b) => a - b)) {
    const isInARow = rows.some((row) => row.height < TALLEST_MATRIX && row.top < edge - 1 && row.bottom > edge + 1);
    const above = edge - (cuts.at(-1) ?? top);
    if (above >= (isInARow ? TALLEST_MATRIX : LEAST_STRIP) && bottom - edge >= LEAST_STRIP) cuts.push(edge);
  }
  return cuts;
}

/**
 * Adds a strip with a copy of `math`, and gives that copy.
 * @param {HTMLElement} stack
 * @param {Element} math
 */
function addStrip(stack, math) {
  const strip = stack.appendChild(document.createElement("span"));
  return strip.appendChild(/** @type {MathMLElement} */ (math.cloneNode(true)));
}
