// A copy button on the code of each cell.
for (const cell of document.querySelectorAll(".cell-code")) {
  const code = cell.querySelector("code");
  const button = cell.querySelector("button");
  if (!code || !button) continue;
  const label = button.textContent;
  button.hidden = false;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent?.trimEnd() ?? "");
    } catch {
      getSelection()?.selectAllChildren(code); // for the reader to copy
      return;
    }
    button.textContent = button.dataset.copied ?? "";
    setTimeout(() => (button.textContent = label), 1500);
  });
}
