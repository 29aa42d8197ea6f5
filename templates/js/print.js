// Opens the proofs for printing, in browsers where print.css cannot.
addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("details:not([open])");
  for (const details of closed) details.toggleAttribute("open", true);
  const closeAgain = () => closed.forEach((details) => details.toggleAttribute("open", false));
  addEventListener("afterprint", closeAgain, { once: true });
});
