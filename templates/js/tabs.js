// Makes tabs of the titled sections that stand side by side. Slides and paper keep the sections.

/** What may stand between two tabs of one set: an anchor, or the link to an answer that moved. */
const BETWEEN = ".to-answer, span:empty";
/** @type {Map<Element, () => void>} */
const selectors = new Map();

/** @param {Element} tab */
function followsAnother(tab) {
  let before = tab.previousElementSibling;
  while (before?.matches(BETWEEN)) before = before.previousElementSibling;
  return before?.matches(".tab") && !tab.matches(".first") ? before : null;
}

/**
 * @param {Element} panel
 * @param {string} id
 */
function buttonFor(panel, id) {
  const button = Object.assign(document.createElement("button"), { type: "button", role: "tab", id });
  button.innerHTML = panel.firstElementChild?.innerHTML ?? "";
  for (const inner of button.querySelectorAll("[id]")) inner.removeAttribute("id");
  for (const link of button.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  panel.id ||= `${id}-panel`;
  button.setAttribute("aria-controls", panel.id);
  Object.assign(panel, { role: "tabpanel", tabIndex: 0 }).setAttribute("aria-labelledby", id);
  return button;
}

/** @param {Element[]} panels */
function startSet(panels) {
  const list = Object.assign(document.createElement("div"), { className: "tab-list", role: "tablist" });
  const buttons = panels.map((panel, n) => buttonFor(panel, `_tab-${selectors.size + n}`));
  /** @param {number} chosen */
  function select(chosen) {
    for (const [n, button] of buttons.entries()) {
      Object.assign(button, { ariaSelected: String(n === chosen), tabIndex: n === chosen ? 0 : -1 });
      panels[n].toggleAttribute("data-closed", n !== chosen);
    }
  }
  for (const [n, button] of buttons.entries()) {
    selectors.set(panels[n], () => select(n));
    button.addEventListener("click", () => select(n));
    button.addEventListener("keydown", (event) => {
      const step = getComputedStyle(list).direction === "rtl" ? -1 : 1;
      const wanted = { ArrowRight: n + step, ArrowLeft: n - step, Home: 0, End: -1 }[event.key];
      if (wanted === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      const next = (wanted + buttons.length) % buttons.length;
      select(next);
      buttons[next].focus();
    });
  }
  list.append(...buttons);
  panels[0].before(list);
  const first = panels.find((panel) => panel.matches(".selected")) ?? panels.find((panel) => !panel.matches(".answer"));
  select(first ? panels.indexOf(first) : 0);
}

/**
 * Selects each tab that holds the element.
 * @param {Element | null} element
 */
function reveal(element) {
  for (let tab = element?.closest(".tab"); tab; tab = tab.parentElement?.closest(".tab")) selectors.get(tab)?.();
}

/** @param {string} hash */
function goTo(hash) {
  const target = document.getElementById(new URLSearchParams(`id=${hash.slice(1)}`).get("id") ?? "");
  if (!target?.closest("[data-closed]")) return;
  reveal(target);
  target.scrollIntoView();
}

/** @param {Element | Document} root */
function startSets(root) {
  /** @type {Map<Element, Element[]>} */
  const sets = new Map();
  for (const tab of root.querySelectorAll(".tab:not([role]):has(> .tab-title)")) {
    const before = followsAnother(tab);
    const set = (before && sets.get(before)) || [];
    set.push(tab);
    sets.set(tab, set);
  }
  for (const set of new Set(sets.values())) startSet(set);
}

export function startTabs() {
  // A widget's state may bring tabs of its own.
  addEventListener("cutline-drawn", ({ target }) => target instanceof Element && startSets(target));
  startSets(document);
  if (!selectors.size) return;
  goTo(location.hash);
  addEventListener("hashchange", () => goTo(location.hash));
  addEventListener("click", ({ target }) => {
    const link = target instanceof Element && target.closest("a");
    if (link && link.pathname === location.pathname) goTo(link.hash);
  });
  addEventListener("cutline-reveal", ({ target }) => target instanceof Element && reveal(target));
  // What is printed is measured first, so it has to be laid out.
  addEventListener("beforeprint", () => document.body.classList.add("all-tabs"));
  addEventListener("afterprint", () => document.body.classList.remove("all-tabs"));
}
