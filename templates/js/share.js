// A figure's "embed" button: the snippet for a blog, and a link to the current positions.
for (const button of document.querySelectorAll("figure[data-cutline] .share")) {
  const figure = button.closest("figure");
  const panel = figure.querySelector(".sharing");
  const [snippet, link] = panel.querySelectorAll("textarea, input");

  const refresh = () => {
    // With no base URL, only the browser knows where the site is.
    const embed = panel.dataset.embed;
    snippet.value = snippet.defaultValue.replace(`src="${embed}"`, () => `src="${new URL(embed, location.href)}"`);
    const url = new URL(location.href);
    url.search = new URLSearchParams(
      [...figure.querySelectorAll(".controls input:is([type=range], :checked)")]
        .map((input) => [`${figure.id}.${input.name}`, input.value]));
    url.hash = figure.id;
    link.value = url;
  };

  button.addEventListener("click", () => {
    panel.hidden = !panel.hidden;
    button.setAttribute("aria-expanded", !panel.hidden);
    refresh();
  });
  figure.addEventListener("input", () => panel.hidden || refresh());

  panel.querySelectorAll("button").forEach((copy, i) => {
    const label = copy.textContent;
    copy.addEventListener("click", async () => {
      refresh();
      const field = [snippet, link][i];
      field.select();
      try {
        await navigator.clipboard.writeText(field.value);
      } catch {
        return; // the text is selected, for the reader to copy
      }
      copy.textContent = panel.dataset.copied;
      setTimeout(() => (copy.textContent = label), 1500);
    });
  });
}
