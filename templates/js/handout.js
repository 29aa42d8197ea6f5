// What a handout does besides its figures.
import { startPreviews } from "./references/previews.js";
import { startTabs } from "./tabs.js";

startPreviews();
startTabs();
