// Brings figures to life. Every state was computed at build time; this only selects among them.
(() => {
  "use strict";

  const TYPES = { f8: Float64Array, f4: Float32Array, i4: Int32Array, u2: Uint16Array, u1: Uint8Array };
  const PLAY = { stepMs: 400, wholeMs: 9000 };
  const root = document.documentElement;
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const once = (make) => { let made; return () => (made ??= make()); };

  // Unpacking: the inverse of packing.py.

  async function inflate(element) {
    const text = atob(element.textContent);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
  }

  const utf8 = (bytes) => new TextDecoder().decode(bytes);

  function unpack(bytes) {
    let at = bytes.indexOf(10) + 1;
    const states = JSON.parse(utf8(bytes.subarray(0, at)));
    states.numbers = new Float64Array(states.blocks.reduce((sum, block) => sum + block.count, 0));
    let filled = 0;
    for (const { type, count, order, low, step, gap } of states.blocks) {
      const width = TYPES[type].BYTES_PER_ELEMENT;
      const words = new Uint8Array(count * width);
      for (let byte = 0; byte < width; byte++)
        for (let i = 0; i < count; i++) words[i * width + byte] = bytes[at++];
      for (let pass = 0; pass < order; pass++)
        for (let i = width, carry = 0; i < words.length; i++) {
          const sum = words[i] + words[i - width] + (i % width ? carry : 0);
          words[i] = sum;
          carry = sum >> 8;
        }
      for (const value of new TYPES[type](words.buffer))
        states.numbers[filled++] = !gap ? value : value === gap ? NaN : low + value * step;
    }
    return states;
  }

  function cells(numbers, column, state) {
    const parts = [];
    for (let i = numbers[column.firsts + state]; i < numbers[column.firsts + state + 1]; i++) {
      const start = numbers[column.starts + i];
      const part = numbers.subarray(start, start + numbers[column.lengths + i]);
      if (column.kind === "numbers") return part;
      if (column.kind === "items") return Array.from(part, (code) => column.items[code]);
      if (column.kind === "ragged") parts.push(part);
      else {
        const { Float64NDArray, Uint32NDArray } = Bokeh.require("core/util/ndarray");
        const width = numbers[column.widths + i];
        const Image = column.kind === "rgba" ? Uint32NDArray : Float64NDArray;
        parts.push(new Image(part, [part.length / width, width]));
      }
    }
    return parts;
  }

  // BokehJS: each bundle at most once, and only after the page has been painted.

  const painted = once(async () => {
    await document.fonts.ready;
    await new Promise((resolve) => {
      setTimeout(resolve, 2000); // a frame that is out of sight is not painted
      new PerformanceObserver((list) => list.getEntriesByName("first-contentful-paint").length && resolve())
        .observe({ type: "paint", buffered: true });
    });
  });

  const bundles = new Map(all("script[data-bundle]").map((stored) => [
    stored.dataset.bundle,
    once(async () => {
      const script = document.createElement("script");
      if (!stored.dataset.url) {
        script.textContent = utf8(await inflate(stored));
        return document.head.append(script);
      }
      script.src = stored.dataset.url;
      await new Promise((resolve, reject) => {
        script.onload = resolve;
        script.onerror = () => reject(new Error(`cutline: could not load ${script.src}`));
        document.head.append(script);
      });
    }),
  ]));

  // Tooltips live in shadow trees and have no colour properties, so their own sheet is extended.
  const themeTooltips = once(() => (Bokeh.require("styles/tooltips.css").default += `
    :host { --tooltip-color: var(--paper); --tooltip-text: var(--ink); --tooltip-border: var(--faint); }
    .bk-tooltip-row-label { color: var(--muted); }`));

  // Most of a repaint goes on measuring and drawing axes, which hold still. This spares both, and
  // halves the time of a slider's step.
  function spareAxes(view, moving) {
    const measure = view._invalidate_layout_if_needed;
    let measured;
    view._invalidate_layout_if_needed = () => {
      const ranges = view.axis_views.map(({ ranges: [range] }) => [range.start, range.end]).join();
      if (view._needs_layout !== false || ranges !== measured) measure.call(view);
      measured = ranges;
    };

    // Overlays have a canvas of their own. The moving glyphs go there, with all that lies above
    // them, unless that would cover an annotation.
    const { renderers, center, output_backend } = view.model;
    const first = renderers.findIndex((renderer) => moving.has(renderer.data_source));
    const plain = renderers.every((renderer) => renderer.level === "glyph" && renderer.glyph)
      && center.every((each) => each.type === "Grid" || each.type === "Legend");
    if (first < 0 || !plain || output_backend !== "canvas") return;
    for (const renderer of renderers.slice(first)) {
      Object.defineProperty(view.views.get_one(renderer), "needs_clip", { value: true });
      renderer.level = "overlay";
    }
    view.request_repaint();
  }

  // Light and dark.

  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const darkColours = once(() => new Map(
    getComputedStyle(root).getPropertyValue("--dark-colours").match(/[#\w]+=#\w+/g).map((pair) => pair.split("="))));

  function themed(value) {
    if ((root.dataset.theme ?? (prefersDark.matches ? "dark" : "")) !== "dark") return value;
    if (Array.isArray(value)) return value.map(themed);
    if (value?.value !== undefined) return { ...value, value: themed(value.value) };
    return darkColours().get(value) ?? value;
  }

  const isColour = (name) => /color$|^palette$/.test(name);

  // Controls. A position is an index; a slider's count may depend on another control's position.

  function control(element) {
    const inputs = all("input", element);
    const [input] = inputs;
    const slider = input.type === "range";
    return {
      element,
      input,
      name: input.name,
      by: input.dataset.by,
      counts: slider ? input.dataset.counts.split(" ").map(Number) : [inputs.length],
      first: Number(slider ? input.defaultValue : inputs.find((radio) => radio.defaultChecked).value),
      get index() { return Number(slider ? input.value : inputs.find((radio) => radio.checked).value); },
      set index(index) {
        if (slider) input.value = index;
        else if (inputs[index]) inputs[index].checked = true;
      },
    };
  }

  function animate(figure, instance) {
    const controls = new Map(all(".control", figure).map(control).map((c) => [c.name, c]));
    const outputs = all("output").filter((o) =>
      "figure" in o.dataset ? o.dataset.figure === figure.id : o.matches(".readouts *") && figure.contains(o));
    const part = (name) => inflate(figure.querySelector(`[data-part="${name}"]`));
    const row = (c) => (c.by ? controls.get(c.by).index : 0);
    const stateOf = (names) => names.reduce((state, name) => {
      const c = controls.get(name);
      return state * Math.max(...c.counts) + c.index;
    }, 0);
    const followers = []; // each shows the current state in some part of the figure

    function show() {
      for (const c of controls.values()) {
        const last = c.counts[row(c)] - 1;
        if (c.by && last !== Number(c.input.max)) {
          const index = Math.round((c.index / (Number(c.input.max) || 1)) * last);
          c.input.max = last;
          c.index = index;
        }
      }
      for (const follow of followers) follow();
    }

    // A control comes after the one it depends on, so its count is right when its turn comes.
    function moveTo(indices) {
      for (const c of controls.values()) {
        if (c.by) show();
        if (indices.has(c.name)) c.index = indices.get(c.name);
      }
      show();
    }

    const loadStates = once(async () => {
      const states = unpack(await part("states"));
      const readouts = new Map(states.readouts.map((readout) => [readout.name, readout]));
      followers.push(() => {
        [...controls.values()].forEach((c, i) => {
          const position = c.element.querySelector(".position");
          if (!position) return;
          position.textContent = states.texts[i][row(c)][c.index];
          c.input.setAttribute("aria-valuetext", position.textContent);
        });
        for (const output of outputs) {
          const { controls: names, texts, values } = readouts.get(output.name);
          const state = stateOf(names);
          output.dataset.value = values === null ? texts[state] : states.numbers[values + state];
          if (output.textContent !== texts[state]) output.textContent = texts[state];
        }
      });
      show();
      return states;
    });

    const start = once(async () => {
      const states = await loadStates();
      await painted();
      for (const name of figure.dataset.bundles.split(" ")) await bundles.get(name)();
      themeTooltips();
      const id = (number) => `cutline${instance}-${number}`;
      const json = JSON.parse(utf8(await part("document")), (key, value) => (key === "id" ? id(value) : value));
      const doc = Bokeh.require("document").Document.from_json(json);
      const model = (number) => doc.get_model_by_id(id(number));
      connect(states, doc, model);
      const views = await Bokeh.embed.add_document_standalone(doc, figure, all(".live", figure));
      if (!doc.is_idle) await new Promise((resolve) => doc.idle.connect(resolve));
      const moving = new Set(states.sources.filter((source) => source.controls.length).map((source) => model(source.model)));
      for (const view of views.all_views()) if (view.repainted) spareAxes(view, moving);
      for (const drag of states.drags) makeHandle(views.find_one(model(drag.model)), drag, states.numbers);
      figure.dataset.ready = "";
    });

    function connect(states, doc, model) {
      const colours = []; // [model, property, its light value]
      const colourColumns = new Map();
      for (const each of doc.all_models) {
        for (const property of each)
          if (isColour(property.attr) && !property.is_unset) colours.push([each, property.attr, property.get_value()]);
        for (const property of (each.data_source && each.glyph) || [])
          if (isColour(property.attr) && property.get_value()?.field && !property.get_value().transform)
            colourColumns.set(each.data_source, [...(colourColumns.get(each.data_source) ?? []), property.get_value().field]);
      }
      const lightData = new Map([...colourColumns.keys()].map((source) => [source, new Map(source.columns().map((name) => [name, source.get(name)]))]));
      const setData = (source, columns) => {
        const coloured = colourColumns.get(source) ?? [];
        source.data = Object.fromEntries([...columns].map(([name, column]) => [name, coloured.includes(name) ? themed(column) : column]));
      };

      const shown = new Map();
      const changed = (item, apply) => {
        const state = stateOf(item.controls);
        if (shown.get(item) !== state) apply(state);
        shown.set(item, state);
      };
      followers.push(() => {
        for (const binding of states.bindings) changed(binding, (state) => {
          let value = binding.values[state];
          if (value?.plain !== undefined) value = new (Bokeh.require("models/text").PlainText)({ text: value.plain });
          else if (value?.entries instanceof Array) value = new Map(value.entries);
          model(binding.model)[binding.property] = isColour(binding.property) ? themed(value) : value;
        });
        for (const source of states.sources) changed(source, (state) =>
          setData(model(source.model), source.columns.map(([name, column]) => [name, cells(states.numbers, column, state)])));
      });

      const recolour = () => {
        for (const [each, property, light] of colours) each[property] = themed(light);
        for (const [source, columns] of lightData) setData(source, columns);
        shown.clear();
        show();
      };
      prefersDark.addEventListener("change", recolour);
      new MutationObserver(recolour).observe(root, { attributeFilter: ["data-theme"] });
      recolour();
    }

    function makeHandle(view, drag, numbers) {
      const box = () => view.canvas_view.el.getBoundingClientRect();
      const panel = all(".panel", figure).find((p) => p.contains(view.root.el));
      const grip = panel.appendChild(Object.assign(document.createElement("div"), { className: "grip" }));
      const axes = ["x", "y"].filter((axis) => drag[axis]);
      const pixel = (axis, index) =>
        view.frame[`${axis}_scale`].compute(numbers[drag[axis].rows[row(controls.get(drag[axis].name))] + index]);
      panel.dataset.drag = axes.join("");

      const place = () => {
        const [plot, outer, frame] = [box(), panel.getBoundingClientRect(), view.frame.bbox];
        const at = { x: frame.right - 8, y: frame.top + 7 };
        for (const axis of axes) at[axis] = pixel(axis, controls.get(drag[axis].name).index);
        grip.style.left = `${plot.left - outer.left + Math.min(Math.max(at.x, frame.left), frame.right)}px`;
        grip.style.top = `${plot.top - outer.top + Math.min(Math.max(at.y, frame.top), frame.bottom)}px`;
      };
      view.repainted.connect(place);
      followers.push(place);
      place();

      const within = (event) => ({ x: event.clientX - box().left, y: event.clientY - box().top });
      const follow = (event) => {
        const point = within(event);
        for (const axis of axes) {
          const c = controls.get(drag[axis].name);
          const distance = (index) => Math.abs(pixel(axis, index) - point[axis]);
          let nearest = c.index;
          for (let i = 0; i < c.counts[row(c)]; i++) if (distance(i) < distance(nearest)) nearest = i;
          c.index = nearest;
          c.input.dispatchEvent(new Event("input", { bubbles: true }));
        }
      };
      panel.addEventListener("pointerdown", (down) => {
        const { x, y } = within(down);
        if (down.button || !(down.target === grip || view.frame.bbox.contains(x, y))) return;
        // Away from the grip a finger may mean to scroll, in which case the browser cancels it.
        let dragging = down.pointerType === "mouse" || down.target === grip;
        const over = new AbortController();
        const on = (type, listener) => addEventListener(type, (event) => event.pointerId === down.pointerId && listener(event), { signal: over.signal });
        if (down.pointerType === "mouse") follow(down);
        on("pointermove", (event) => {
          const [dx, dy] = [Math.abs(event.clientX - down.clientX), Math.abs(event.clientY - down.clientY)];
          dragging ||= panel.dataset.drag === "x" && dx > 8 && dx > dy;
          if (dragging) follow(event);
        });
        on("pointerup", (event) => { if (!dragging) follow(event); over.abort(); });
        on("pointercancel", () => over.abort());
      });
    }

    // Playing.

    let playing = null;
    let nextFrame;
    function stop() {
      playing?.setAttribute("aria-pressed", "false");
      playing = null;
      cancelAnimationFrame(nextFrame);
    }
    for (const c of controls.values()) c.element.querySelector(".play")?.addEventListener("click", ({ currentTarget: button }) => {
      const wasPlaying = playing === button;
      stop();
      if (wasPlaying) return;
      (playing = button).setAttribute("aria-pressed", "true");
      start();
      const last = Number(c.input.max) || 1;
      const from = c.index < last ? c.index : 0;
      const began = performance.now();
      const step = () => {
        c.index = from + Math.floor((performance.now() - began) / Math.min(PLAY.stepMs, PLAY.wholeMs / last));
        show();
        if (c.index < Number(c.input.max)) nextFrame = requestAnimationFrame(step);
        else stop();
      };
      step();
    });

    figure.querySelector(".controls")?.addEventListener("input", () => { stop(); show(); start(); });

    // Paper gets the poster, so the numbers must be the poster's too.

    let beforePrint = null;
    function printing(now) {
      if (now && !beforePrint) {
        stop();
        beforePrint = new Map([...controls].map(([name, c]) => [name, c.index]));
        moveTo(new Map([...controls].map(([name, c]) => [name, c.first])));
      } else if (!now && beforePrint) {
        moveTo(beforePrint);
        beforePrint = null;
      }
    }
    addEventListener("beforeprint", () => printing(true));
    addEventListener("afterprint", () => printing(false));
    matchMedia("print").addEventListener("change", (query) => printing(query.matches));

    // A link such as ?my-model.cutoff=12 restores positions.
    const query = new URLSearchParams(location.search);
    const linked = [...controls.keys()].filter((name) => /^\d+$/.test(query.get(`${figure.id}.${name}`)));
    if (linked.length) {
      moveTo(new Map(linked.map((name) => [name, Number(query.get(`${figure.id}.${name}`))])));
      start();
    }

    new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && start(),
      { rootMargin: "800px" }).observe(figure);
  }

  all("figure[data-cutline]").forEach(animate);
})();
