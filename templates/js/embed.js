// In a frame: tells the host how tall the figure is, now and whenever that changes.
(() => {
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const report = () =>
    parent.postMessage({ cutline: "height", height: Math.ceil(main.getBoundingClientRect().height) }, "*");
  new ResizeObserver(report).observe(main);
  addEventListener("message", (event) => event.source === parent && event.data === "cutline:measure" && report());
})();
