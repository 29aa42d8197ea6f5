// The frame round a packaged site. It keeps the quizzes' progress in the LMS, and reports a score.
import { Lms } from "./launch/lms.js";
import { one } from "./runtime/dom.js";

/** @type {{ site: string, pages: Record<string, string>, points: Record<string, number>[] }} */
const { site, pages, points } = JSON.parse(one("[type='application/json']", document).textContent ?? "");
const frame = /** @type {HTMLIFrameElement} */ (one("iframe", document));
const notice = one("[role=alert]", document);
const lms = new Lms((isConnected) => (notice.textContent = isConnected ? "" : (notice.dataset.text ?? "")));

// The stored form is `1:RIGHT:WRONG`: a version, and two runs of ids of six characters each.
const known = new Set(points.flatMap(Object.keys));
const [right, wrong] = [1, 2].map((part) => {
  const ids = lms.get("cmi.suspend_data").split(":")[part]?.match(/.{6}/g) ?? [];
  return new Set(ids.filter((id) => known.has(id)));
});

/** @param {[string, number][]} quizzes */
const sum = (quizzes) => quizzes.reduce((total, [, worth]) => total + worth, 0);

/** Of the language in which the student has come furthest. */
function report() {
  const languages = points.map((quizzes) => Object.entries(quizzes));
  const isDone = languages.some((quizzes) => quizzes.every(([id]) => right.has(id) || wrong.has(id)));
  const shares = languages.filter(sum).map((all) => sum(all.filter(([id]) => right.has(id))) / sum(all));
  const isScored = shares.length && (right.size || wrong.size || lms.get("cmi.core.score.raw"));
  lms.save({
    "cmi.suspend_data": `1:${[...right].join("")}:${[...wrong].join("")}`,
    "cmi.core.lesson_status": isDone ? "completed" : "incomplete",
    "cmi.core.exit": "suspend",
    ...(isScored && {
      "cmi.core.score.min": "0",
      "cmi.core.score.max": "100",
      "cmi.core.score.raw": String(Number((100 * Math.max(...shares)).toFixed(2))),
    }),
  });
}

/** A quiz stays right, so that trying the other choices for their feedback costs nothing. @type {import("./quizzes/progress.js").Progress} */
const cutlineProgress = {
  get: (id) => (right.has(id) || wrong.has(id) ? { isRight: right.has(id) } : null),
  set(id, answer) {
    if (!known.has(id)) return;
    wrong.delete(id);
    if (!answer) right.delete(id);
    else if (answer.isRight) right.add(id);
    else if (!right.has(id)) wrong.add(id);
    report();
  },
};
Object.assign(window, { cutlineProgress });
report();

const root = new URL(site, location.href).href;
frame.addEventListener("load", () => {
  const page = frame.contentDocument;
  if (!page) return;
  const here = Object.keys(pages).find((name) => root + pages[name] === page.URL.split(/[?#]/)[0]);
  if (here) lms.save({ "cmi.core.lesson_location": here });
  // Most sites refuse to be shown in a frame.
  for (const link of page.links) if (link.origin !== location.origin && /^http/.test(link.href)) link.target = "_blank";
});
frame.src = site + (pages[lms.get("cmi.core.lesson_location")] ?? "index.html");
