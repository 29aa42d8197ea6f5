// What a handout does besides its figures.
import { startPreviews } from "./references/previews.js";
import { returnFocusOnBack } from "./references/returning.js";
import { startTabs } from "./tabs.js";

startPreviews();
returnFocusOnBack();
startTabs();
