// Runs in the page for reading.py.

// Every shift over the whole visit, which is stricter than the worst window that CLS takes.
window.layoutShift = 0;
new PerformanceObserver((list) => {
  for (const entry of list.getEntries()) layoutShift += entry.value;
}).observe({ type: "layout-shift", buffered: true });

// From an input event, at a random moment, to the end of the frame in which the last plot repaints.
window.timeSteps = async (input) => {
  const figure = input.closest("figure");
  const plots = [...Bokeh.index.all_views()].filter((view) => view.repainted && figure.contains(view.root.el));
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  let finished;
  const painted = () => {
    const { port1, port2 } = new MessageChannel(); // its message arrives once the frame is done
    port1.onmessage = () => (finished = performance.now());
    port2.postMessage(null);
  };
  for (const plot of plots) plot.repainted.connect(painted);
  const times = [];
  const first = Number(input.value);
  for (let step = 1; step <= 15; step++) {
    finished = null;
    const began = performance.now();
    input.value = (first + step) % (Number(input.max) + 1);
    input.dispatchEvent(new Event("input", { bubbles: true }));
    await pause(120 + Math.random() * 17);
    if (finished) times.push(finished - began);
  }
  for (const plot of plots) plot.repainted.disconnect(painted);
  return times;
};
