// In a frame: tells the host how tall the figure is, now and whenever that changes.
(() => {
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const reported = new Set();
  const report = () => {
    const height = Math.ceil(main.getBoundingClientRect().height);
    reported.add(height);
    parent.postMessage({ cutline: "height", height }, "*");
  };
  new ResizeObserver(report).observe(main);
  addEventListener("message", (event) => event.source === parent && event.data === "cutline:measure" && report());

  // A scrollbar that takes room changes the figure's height, and can so keep itself in being.
  // Once the host has obeyed a report, none is needed.
  let before = innerHeight;
  addEventListener("resize", () => {
    if (parent !== window && innerHeight !== before && reported.has(innerHeight)) {
      document.documentElement.style.overflow = "hidden";
    }
    before = innerHeight;
  });
})();
