// What the page tells the charts' script.

export const words = document.currentScript?.dataset ?? {};
export const onPaper = "onPaper" in words;
/** A single file fetches nothing. */
export const isOffline = !document.querySelector("script[data-bundle][data-url]");
