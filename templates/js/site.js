// The theme switch, and the mark on the section being read.
(() => {
  const root = document.documentElement;

  document.querySelector(".theme")?.addEventListener("click", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
    try {
      if (root.dataset.theme === system) localStorage.removeItem("cutline-theme");
      else localStorage.setItem("cutline-theme", root.dataset.theme);
    } catch {
      // Storage is off; the choice lasts for this page.
    }
  });

  const links = [...document.querySelectorAll(".toc a")];
  const passed = (link) =>
    document.getElementById(link.getAttribute("href").slice(1))?.getBoundingClientRect().top < innerHeight / 3;
  addEventListener("scroll", () => {
    const current = links.findLast(passed);
    for (const link of links) link.ariaCurrent = link === current ? "location" : null;
  }, { passive: true });
})();
