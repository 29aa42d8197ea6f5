// One quiz. All that it knows is in the page, so it can be made anew for every event.
import { all, one } from "../runtime/dom.js";
import { borrow, giveBack, isInView } from "./borrowing.js";
import { readings } from "./numbers.js";
import { progress } from "./progress.js";

/**
 * What `outputs/quizzes.py` writes: the right choices, a range of numbers, or a goal's states.
 * @typedef {object} Key
 * @property {number[]} [right]
 * @property {number} low
 * @property {number} high
 * @property {boolean} percent
 * @property {string} [figure]
 * @property {[string, number][]} sizes
 * @property {string} meets
 * @property {[string, number][]} example
 */

export class Quiz {
  /** @param {Element} frame */
  constructor(frame) {
    this.frame = frame;
    this.form = /** @type {HTMLElement} */ (frame.matches("form") ? frame : this.own("[data-quiz]")[0]);
    this.id = this.form?.dataset.quiz ?? "";
    /** @type {Key} */
    this.key = JSON.parse(this.own(".response")[0]?.dataset.key ?? "{}");
    this.inputs = /** @type {HTMLInputElement[]} */ (this.own(".choice > label > input, .checking > input"));
  }

  /** @param {string} selector */
  own(selector) {
    return all(selector, this.frame).filter((element) => element.closest(".marks-itself") === this.frame);
  }

  get figure() {
    return document.getElementById(this.key.figure ?? "");
  }

  /** The numbers of the ticked choices, or what is typed. */
  given() {
    return this.inputs.filter((input) => input.checked || input.type === "text").map((input) => input.value).join();
  }

  /** @returns {boolean | null} Null if there is nothing to mark. */
  isRight() {
    const { key, figure } = this;
    if (figure) {
      const at = new URLSearchParams(figure.dataset.query);
      const state = key.sizes.reduce((sum, [name, size]) => sum * size + Number(at.get(`${figure.id}.${name}`)), 0);
      return Boolean((atob(key.meets).charCodeAt(state >> 3) >> (state & 7)) & 1);
    }
    if (key.right) return this.given() ? this.given() === key.right.join() : null;
    const numbers = readings(this.given(), key.percent);
    return numbers.length ? numbers.some((number) => key.low <= number && number <= key.high) : null;
  }

  check() {
    const isRight = this.isRight();
    this.show(isRight);
    if (isRight === null) this.say("empty");
    else progress.set(this.id, { isRight, given: this.given() });
    const said = this.own(".response > * > .feedback:not([hidden])")[0] ?? this.own(".verdict")[0];
    said.scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean | null} isRight */
  show(isRight) {
    const result = isRight === null ? "" : isRight ? "right" : "wrong";
    if (result) this.form.dataset.result = result;
    else delete this.form.dataset.result;
    const lacksOnlyTicks = result === "wrong" && this.key.right && !this.own(".choice:not(.is-right) :checked").length;
    this.say(lacksOnlyTicks ? "more" : result);
    for (const feedback of this.own(".feedback")) {
      const choice = feedback.closest(".choice");
      feedback.hidden = !(choice ? result && choice.querySelector("input")?.checked : result === "wrong");
    }
    if (!isRight) return;
    for (const answer of this.own("details.answer:not(.only-key)")) answer.setAttribute("open", "");
  }

  /**
   * A new node, so that a screen reader says the same words again.
   * @param {string} what
   */
  say(what) {
    const [verdict] = this.own(".verdict");
    verdict?.replaceChildren(...(what ? [Object.assign(document.createElement("span"), { textContent: verdict.dataset[what] })] : []));
  }

  restore() {
    const stored = progress.get(this.id);
    if (!stored) return;
    const given = stored.given ?? (stored.isRight ? this.key.right?.join() : "") ?? "";
    this.fill(given);
    if (given || stored.isRight) this.show(stored.isRight);
  }

  /** @param {string} given */
  fill(given) {
    for (const input of this.inputs) {
      if (input.type === "text") input.value = given;
      else input.checked = given.split(",").includes(input.value);
    }
  }

  clear() {
    progress.set(this.id, null);
    this.fill("");
    this.show(null);
    for (const answer of this.own("details.answer")) answer.removeAttribute("open");
  }

  showExample() {
    const { figure } = this;
    if (!figure) return;
    if (!isInView(one(".panels", figure), 0.9) && !this.frame.contains(figure)) this.toggleFigure();
    figure.dispatchEvent(new CustomEvent("cutline:move", { detail: new Map(this.key.example) }));
    this.show(null);
    this.say("shown");
  }

  toggleFigure() {
    const { figure } = this;
    const [place] = this.own(".borrowed");
    if (!figure) return;
    if (place.contains(figure)) giveBack(figure);
    else borrow(figure, place, this.own("[data-do=borrow]")[0]);
  }
}
