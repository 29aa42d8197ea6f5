// Quizzes that mark themselves. The build worked out what is right; this only looks an answer up.
import { all } from "./runtime/dom.js";
import { progress } from "./quizzes/progress.js";
import { Quiz } from "./quizzes/quiz.js";

/** @param {EventTarget | null} target */
function quizAt(target) {
  // A figure inside a quiz has controls of its own, but a widget's state may hold a quiz.
  const nearest = target instanceof Element && target.closest(".marks-itself, figure[data-cutline]");
  return nearest && nearest.matches(".marks-itself") ? new Quiz(nearest) : null;
}

function offerClearing() {
  for (const button of all(".progress > button")) {
    const quizzes = all(".marks-itself", button.closest("article") ?? document).map((one) => new Quiz(one));
    button.hidden = !quizzes.some((quiz) => progress.get(quiz.id));
    button.onclick = () => {
      for (const quiz of quizzes) quiz.clear();
      button.textContent = button.dataset.cleared ?? "";
    };
    button.textContent = button.dataset.label ??= button.textContent ?? "";
  }
}

document.addEventListener("submit", (event) => {
  const quiz = quizAt(event.target);
  if (!quiz) return;
  event.preventDefault();
  quiz.check();
  offerClearing();
});
document.addEventListener("input", (event) => quizAt(event.target)?.show(null));
document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest(".checking > [data-do]");
  if (!(button instanceof HTMLElement)) return;
  if (button.dataset.do === "show") quizAt(button)?.showExample();
  else quizAt(button)?.toggleFigure();
});
for (const frame of all(".marks-itself")) new Quiz(frame).restore();
offerClearing();
