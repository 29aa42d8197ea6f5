// A figure's "embed" button: the snippet for a blog, and a link to the current positions.
for (const panel of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("figure[data-cutline] .sharing"))) {
  const figure = /** @type {HTMLElement} */ (panel.closest("figure"));
  const button = /** @type {HTMLElement} */ (figure.querySelector(".share"));
  const [snippet, link] = /** @type {NodeListOf<HTMLInputElement>} */ (panel.querySelectorAll("textarea, input"));

  const refresh = () => {
    if (panel.hidden) return;
    // With no base URL, only the browser knows where the site is.
    const embed = panel.dataset.embed ?? "";
    snippet.value = snippet.defaultValue.replace(`src="${embed}"`, () => `src="${new URL(embed, location.href)}"`);
    const url = new URL(location.href);
    url.search = figure.dataset.query ?? "";
    url.hash = figure.id;
    link.value = url.href;
  };

  button.addEventListener("click", () => {
    panel.hidden = !panel.hidden;
    button.setAttribute("aria-expanded", String(!panel.hidden));
    refresh();
  });
  new MutationObserver(refresh).observe(figure, { attributeFilter: ["data-query"] });

  panel.querySelectorAll("button").forEach((copy, i) => {
    const label = copy.textContent;
    copy.addEventListener("click", async () => {
      const field = [snippet, link][i];
      field.select();
      try {
        await navigator.clipboard.writeText(field.value);
      } catch {
        return; // the text is selected, for the reader to copy
      }
      copy.textContent = panel.dataset.copied ?? "";
      setTimeout(() => (copy.textContent = label), 1500);
    });
  });
}
