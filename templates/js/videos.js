// A video on another host is a link until the reader asks for it, so that host sees no other visit.
addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[data-player]");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const src = link.dataset.player;
  // The hosts' players refuse to play in a page that has no address to name.
  if (src && location.protocol === "file:") return;
  event.preventDefault();
  const player = src
    ? Object.assign(document.createElement("iframe"), { src, allow: "autoplay; fullscreen; picture-in-picture" })
    : Object.assign(document.createElement("video"), { src: link.href, controls: true, autoplay: true });
  Object.assign(player, { className: "player", title: link.firstElementChild?.textContent });
  link.classList.add("played");
  link.before(player);
  player.focus();
});
