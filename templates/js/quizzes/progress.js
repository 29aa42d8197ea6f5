// Where a reader's answers are kept: by the LMS that launched the page, else by her browser.

/**
 * @typedef {{ isRight: boolean, given?: string }} Answer
 * @typedef {{ get(id: string): Answer | null, set(id: string, answer: Answer | null): void }} Progress
 */

const PREFIX = "cutline-quiz:";

/** @type {Progress} */
const nowhere = { get: () => null, set() {} };

/** A browser may refuse storage, as in a sandboxed frame. The quizzes then work without it. @type {Progress} */
const inBrowser = {
  get(id) {
    try {
      return JSON.parse(localStorage.getItem(PREFIX + id) ?? "null");
    } catch {
      return null;
    }
  },
  set(id, answer) {
    try {
      if (answer) localStorage.setItem(PREFIX + id, JSON.stringify(answer));
      else localStorage.removeItem(PREFIX + id);
    } catch {
      // as above
    }
  },
};

/** @returns {Progress} */
function ofLauncher() {
  try {
    return Reflect.get(parent, "cutlineProgress") ?? nowhere;
  } catch {
    return nowhere; // the frame around is another site's
  }
}

/** A deck keeps none, or it would open in the hall with the answers of its rehearsal. */
function chosen() {
  if (document.body.matches(".deck")) return nowhere;
  return document.currentScript?.hasAttribute("data-packaged") ? ofLauncher() : inBrowser;
}

export const progress = chosen();
