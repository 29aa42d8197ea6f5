// With no base URL, finds the site's root by looking for one of its files in each folder above.

/** @param {string} probe */
async function findRoot(probe) {
  const folders = location.pathname.split("/").slice(0, -1);
  for (; folders.length > 1; folders.pop()) {
    const root = `${location.origin}${folders.join("/")}/`;
    const answer = await fetch(root + probe, { method: "HEAD" }).catch(() => null);
    if (answer?.ok) return root;
  }
  return null;
}

/** @param {string | null} root */
function linkFrom(root) {
  if (!root) return;
  for (const name of ["href", "src"]) {
    for (const element of document.querySelectorAll(`main [${name}^='/']:not([${name}^='//'])`)) {
      element.setAttribute(name, root + element.getAttribute(name)?.slice(1));
    }
  }
}

if (location.protocol !== "file:") findRoot(document.currentScript?.dataset.probe ?? "").then(linkFrom);
