// Reloads the page when the site has been rebuilt, and puts everything back as the reader had it.
(({ version }) => {
  const key = `cutline-preview ${location.pathname}`;
  const inputs = () => [...document.querySelectorAll(".controls input")];
  const nameOf = (input) => [input.closest("figure").id, input.name].join(" ");
  const proofs = () => [...document.querySelectorAll("main details")];
  let events;

  function reload() {
    events.close();
    sessionStorage.setItem(key, JSON.stringify({
      scroll: scrollY,
      open: proofs().map((details) => details.open),
      // Only what was moved, so that a new initial value in the figure's file shows.
      moved: inputs()
        .filter((input) => (input.type === "radio" ? input.checked && !input.defaultChecked : input.value !== input.defaultValue))
        .map((input) => [nameOf(input), input.value]),
    }));
    location.reload();
  }

  // A browser allows only six connections to a host, so hidden tabs give theirs up.
  function listen() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource(`/.cutline/events?${version}`);
    events.onmessage = reload;
  }
  document.addEventListener("visibilitychange", listen);
  listen();

  addEventListener("DOMContentLoaded", async () => {
    const saved = JSON.parse(sessionStorage.getItem(key));
    sessionStorage.removeItem(key);
    if (!saved) return;
    proofs().forEach((details, i) => (details.open = saved.open[i] ?? details.open));
    const moved = new Map(saved.moved);
    for (const input of inputs().filter((each) => moved.has(nameOf(each)))) {
      if (input.type === "radio") input.checked = input.value === moved.get(nameOf(input));
      else input.value = moved.get(nameOf(input));
      if (input.type !== "radio" || input.checked) input.dispatchEvent(new Event("input", { bubbles: true }));
    }
    await document.fonts.ready;
    scrollTo(0, saved.scroll);
  });
})(document.currentScript.dataset);
