// In the host page: sizes each frame as its own content asks. The snippet holds this on one line,
// so every statement ends in a semicolon, and no brace may start a tag of a blog's template engine.
(() => {
  const frames = () => [...document.querySelectorAll("iframe")].filter((frame) => "cutlineEmbed" in frame.dataset);
  addEventListener("message", ({ source, data }) => {
    for (const frame of frames())
      if (source === frame.contentWindow && data?.cutline === "height" && Number.isFinite(data.height))
        Object.assign(frame.style, { height: data.height + "px", maxWidth: "" });
  });
  for (const frame of frames()) frame.contentWindow?.postMessage("cutline:measure", "*");
})();
