// Only in a page that cutline prints itself: tells outputs/tagging/ what each thing in the PDF is.
import { linkFrames } from "./print/frames.js";
import { splitTablesOfDeck } from "./print/tables.js";
import { markFormulas, markLanguages, markLinks, markPictures, markTables } from "./tagging/marks.js";
import { keepSpaces } from "./tagging/spaces.js";

const figureWord = document.currentScript?.dataset.figure ?? "";

document.documentElement.classList.add("tagged");
// At once, before a deck is cut into slides.
for (const frame of linkFrames()) frame.remove();
if (document.body.matches(".deck")) splitTablesOfDeck();

// This is the page's last script, so the others have already laid it out for paper.
addEventListener("beforeprint", () => {
  markLinks();
  markPictures(figureWord);
  markFormulas();
  markTables();
  markLanguages();
  keepSpaces();
});
