// What a quiz does to its slide: a right answer takes a step, and a borrowed figure has to fit.
import { Room } from "./breaks.js";
import { Edits } from "./edits.js";
import { fitFigures } from "./fitting.js";

/** @import { Deck } from "./deck.js" */

export function giveFiguresBack() {
  dispatchEvent(new Event("cutline-give-back"));
}

/** @param {Deck} deck */
export function followQuizzes(deck) {
  // The quiz's own listener is on the document, and so has marked it by now.
  addEventListener("submit", ({ target }) => {
    const quiz = target instanceof Element && target.matches("[data-result=right]") && target.closest(".marks-itself");
    for (const step of deck.steps) {
      if (quiz && step.isAnswer && step.shows[0].closest(".marks-itself") === quiz) deck.take(step);
    }
  });

  addEventListener("cutline-borrowed", ({ target }) => {
    if (!(target instanceof HTMLElement) || deck.flows) return;
    const { controls } = target.dataset;
    const edits = new Edits();
    edits.style(target, "--scale", 1); // so that its own is put back
    edits.mark(deck.slide, "lent-to");
    for (let at = target.closest(".marks-itself"); at?.parentElement && at !== deck.slide; at = at.parentElement) {
      edits.mark(at, "round-quiz");
      for (const other of at.parentElement.children) if (other !== at) edits.mark(other, "beside-quiz");
    }
    const room = new Room(deck.slide, edits);
    fitFigures(target, 0, () => room.holdsAll());
    deck.scalePlots();
    const restore = () => {
      target.dataset.controls = controls;
      edits.undo();
      deck.scalePlots();
    };
    target.addEventListener("cutline-given-back", restore, { once: true });
  });
}
