// With no base URL, finds the site's root by looking for one of its files in each folder above.
(async ({ probe }) => {
  const folders = location.pathname.split("/");
  while (location.protocol !== "file:" && folders.pop() !== undefined && folders.length > 1) {
    const root = `${location.origin}${folders.join("/")}/`;
    const answer = await fetch(root + probe, { method: "HEAD" }).catch(() => null);
    if (!answer?.ok) continue;
    for (const [selector, attribute] of [["a[href^='/']:not([href^='//'])", "href"], ["img[src^='/']:not([src^='//'])", "src"]])
      for (const element of document.querySelectorAll(selector))
        element.setAttribute(attribute, root + element.getAttribute(attribute).slice(1));
    return;
  }
})(document.currentScript.dataset);
