// Substring search, which needs no word boundaries and so suits Chinese as well as English.
(() => {
  const box = document.querySelector(".search");
  if (!box) return;
  const input = box.querySelector("input");
  const list = box.querySelector("[role=listbox]");
  const status = box.querySelector("[role=status]");
  const MOST = 20;
  const PER_PAGE = 3;
  const fold = (text) => text.normalize("NFKC").toLowerCase();
  let loading, selected;

  const load = () => (loading ??= new Promise((resolve) => {
    const script = Object.assign(document.createElement("script"), { src: box.dataset.index });
    script.onload = () => resolve(window.cutlineIndex.flatMap(([url, title, lang, sections]) =>
      (sections.length ? sections : [["", "", ""]]).map(([id, heading, text]) =>
        ({ url, title, lang, id, heading, text, folded: [title, heading, text].map(fold) }))));
    script.onerror = () => (loading = null); // to be tried again on the next key
    document.head.append(script);
  }));

  // A word counts most in a title, then in a heading, then by how often the text has it.
  function score({ id, lang, folded: [title, heading, text] }, terms) {
    let total = 0;
    let inSection = !id;
    for (const term of terms) {
      const own = (heading.includes(term) ? 6 + (4 * term.length) / heading.length : 0) + Math.log2(text.split(term, 12).length);
      if (!own && !title.includes(term)) return 0;
      inSection ||= own > 0;
      total += own + (title.includes(term) ? (id ? 3 : 14 + (6 * term.length) / title.length) : 0);
    }
    if (terms.length > 1 && [title, heading, text].some((part) => part.includes(terms.join(" ")))) total += 5;
    return inSection ? total * (lang === document.documentElement.lang ? 2 : 1) : 0;
  }

  function marked(tag, text, pattern) {
    const element = document.createElement(tag);
    element.append(...text.split(pattern).map((piece, i) =>
      i % 2 ? Object.assign(document.createElement("mark"), { textContent: piece }) : piece));
    return element;
  }

  function option({ url, title, lang, id, heading, text }, pattern, i) {
    const link = Object.assign(document.createElement("a"), { id: `_result${i}`, lang, tabIndex: -1 });
    link.setAttribute("role", "option");
    link.href = box.dataset.root.replace(/index\.html$/, "") + url + (id && `#${encodeURIComponent(id)}`);
    const reach = /^(zh|ja)/.test(lang) ? 25 : 55;
    const start = Math.max(0, text.search(pattern) - reach);
    const end = start + 3 * reach;
    const snippet = (start ? "…" : "") + text.slice(start, end) + (end < text.length ? "…" : "");
    link.append(marked("strong", id ? `${title} › ${heading}` : title, pattern), marked("span", snippet, pattern));
    return link;
  }

  function open(options, message = "") {
    list.replaceChildren(...options);
    list.hidden = !options.length;
    status.textContent = message;
    input.setAttribute("aria-expanded", !list.hidden);
    select(0);
  }

  function select(index) {
    selected = list.children[(index + list.children.length) % list.children.length];
    for (const each of list.children) each.setAttribute("aria-selected", each === selected);
    input.setAttribute("aria-activedescendant", selected?.id ?? "");
    selected?.scrollIntoView({ block: "nearest" });
  }

  async function search() {
    const sections = await load();
    const terms = fold(input.value).split(/\s+/).filter(Boolean);
    if (!terms.length) return open([]);
    const shown = new Map();
    const best = sections.map((section) => [score(section, terms), section])
      .filter(([points]) => points).sort((a, b) => b[0] - a[0]).map(([, section]) => section)
      .filter(({ url }) => shown.set(url, (shown.get(url) ?? 0) + 1).get(url) <= PER_PAGE).slice(0, MOST);
    const pattern = new RegExp(`(${terms.map((term) => term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|")})`, "i");
    open(best.map((section, i) => option(section, pattern, i)), best.length ? "" : box.dataset.nothing);
  }

  input.addEventListener("focus", search);
  input.addEventListener("input", search);
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return; // these keys belong to the input method
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) select([...list.children].indexOf(selected) + step);
    else if (event.key === "Enter") selected?.click();
    else if (event.key === "Escape") open([]);
    else return;
    event.preventDefault();
  });
  // The field keeps the focus through a click, so that the list is still there to be clicked.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", () => setTimeout(() => input.blur()));
  input.addEventListener("blur", () => open([]));
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.closest?.("textarea, [type=search], [type=url]")) return;
    event.preventDefault();
    input.focus();
  });
})();
