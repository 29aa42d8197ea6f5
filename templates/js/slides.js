// A deck of slides: laid out for the screen or for paper, and turned by keys, swipes and links.
import { startPreviews } from "./references/previews.js";
import { Deck } from "./slides/deck.js";
import { followQuizzes } from "./slides/quizzes.js";
import { steer } from "./slides/steering.js";
import { one } from "./runtime/dom.js";

const deck = new Deck(one("main", document));
startPreviews();

const alwaysOnPaper = "forPrint" in deck.main.dataset;
let printing = false;

// Nothing can be measured once the browser has cut the deck into pages, so paper is laid out before.
function layOut() {
  if (!printing) deck.layOut(alwaysOnPaper);
}

// Images and formulas have their sizes only once they and the font are decoded.
addEventListener("load", () => {
  layOut();
  steer(deck);
  followQuizzes(deck);
  document.fonts.addEventListener("loadingdone", layOut);
});

let waiting = 0;
addEventListener("resize", () => {
  cancelAnimationFrame(waiting);
  waiting = requestAnimationFrame(layOut);
});
addEventListener("beforeprint", () => {
  printing = true;
  deck.layOut(true);
});
addEventListener("afterprint", () => {
  printing = false;
  layOut();
});
