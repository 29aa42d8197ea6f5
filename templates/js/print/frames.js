// Paper cannot play what is on another host, so it gets the address.

/** Puts a link before each such frame or player, and gives those. print.css shows only the link. */
export function linkFrames() {
  const frames = document.querySelectorAll(".prose :is(iframe, video, audio):not(.player, .linked)");
  return [...frames].filter((frame) => {
    const address = (frame.querySelector("source") ?? frame).getAttribute("src")?.replace(/^\/\//, "https://") ?? "";
    if (!/^https?:/i.test(address)) return false;
    const link = Object.assign(document.createElement("a"), { className: "video for-paper", href: address });
    const title = frame.getAttribute("title") || frame.ariaLabel;
    if (title) link.appendChild(document.createElement("b")).textContent = title;
    link.append(" ");
    link.appendChild(document.createElement("small")).textContent = address.replace(/^https?:\/\/(www\.)?/i, "");
    frame.before(link);
    frame.classList.add("linked");
    return true;
  });
}
