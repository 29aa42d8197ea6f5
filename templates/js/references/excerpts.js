// A copy of what a link points at, from this page or another.
//
// It is taken from the published page itself, so it costs a build nothing, is never stale, and
// cannot hold what that page leaves out.

/** The name of a hidden frame that is opened only to read a page. */
const FRAME = "cutline-excerpt";
/** What would not work in a copy, or belongs only in the original's place. */
const LEFT_OUT = "script, iframe, .anchor, .footnote-back, figure[data-cutline] > :not(figcaption)";

/** @type {Map<string, Promise<Document | null>>} */
const pages = new Map();

/** @param {HTMLAnchorElement} link */
export async function excerptFor(link) {
  const [url] = link.href.split("#");
  const isHere = url === location.href.split("#")[0] || link.pathname === location.pathname;
  const page = isHere ? document : await otherPage(link, url);
  const target = page?.getElementById(decodeURIComponent(link.hash.slice(1)));
  if (!page || !target) return null;
  if (!isHere) borrowMathFont(page, url);

  const excerpt = document.createElement("div");
  excerpt.lang = target.closest("[lang]")?.getAttribute("lang") ?? "";
  excerpt.dir = target.closest("[dir]")?.getAttribute("dir") ?? "";
  const original = target.closest(".equation") ?? target;
  // Its URLs are put right while it is still in a document that loads nothing.
  const copy = document.implementation.createHTMLDocument().importNode(original, true);
  detach(copy, url);
  if (copy.matches("details")) copy.setAttribute("open", "");
  excerpt.append(...(copy.matches("li") ? copy.childNodes : [copy]));
  return excerpt;
}

/**
 * Makes a copy fit to stand in any page.
 * @param {Element} copy
 * @param {string} url of the page that it is from
 */
function detach(copy, url) {
  for (const element of copy.querySelectorAll(LEFT_OUT)) element.remove();
  for (const element of [copy, ...copy.querySelectorAll("*")]) {
    for (const name of ["id", "data-figure", "data-cutline", "autoplay", "srcset"]) element.removeAttribute(name);
    if (element.matches("a, summary, [tabindex]")) element.setAttribute("tabindex", "-1");
    for (const name of ["href", "src", "poster"]) {
      const value = element.getAttribute(name);
      if (value && URL.canParse(value, url)) element.setAttribute(name, new URL(value, url).href);
    }
  }
}

/**
 * A page with no formula of its own has not loaded the font.
 * @param {Document} page
 * @param {string} url
 */
function borrowMathFont(page, url) {
  const selector = "link[rel=stylesheet][href*='/math.css']";
  const href = page.querySelector(selector)?.getAttribute("href");
  if (!href || document.querySelector(selector)) return;
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL(href, url).href }));
}

/**
 * @param {HTMLAnchorElement} link
 * @param {string} url
 */
async function otherPage(link, url) {
  // A handout fetches nothing, and no page fetches from another site.
  if (!document.body.matches(".site") || link.protocol !== location.protocol || link.host !== location.host) return null;
  if (!pages.has(url)) {
    const read = location.protocol === "file:" ? readInFrame : readByFetch;
    pages.set(url, read(url).then((html) => new DOMParser().parseFromString(html, "text/html"), () => null));
  }
  const page = await pages.get(url);
  if (!page) pages.delete(url); // to be tried again
  return page;
}

/** @param {string} url */
async function readByFetch(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

/**
 * A file may not fetch another file, but it may open it in a frame and be sent a message.
 * @param {string} url
 * @returns {Promise<string>}
 */
function readInFrame(url) {
  const frame = Object.assign(document.createElement("iframe"), { name: FRAME, hidden: true, src: url });
  const listening = new AbortController();
  return new Promise((resolve, reject) => {
    addEventListener("message", ({ source, data }) => source === frame.contentWindow && resolve(data), listening);
    frame.onload = () => setTimeout(reject, 1000); // it has loaded, and is no page of this site
    document.body.append(frame);
  }).finally(() => {
    listening.abort();
    frame.remove();
  });
}

/** The other end of `readInFrame`. */
export function answerIfFramed() {
  if (window.name !== FRAME || location.protocol !== "file:") return;
  parent.postMessage(document.documentElement.outerHTML, "*");
}
