// The front end of every explorer: controls above a picture. It draws and computes nothing.
//
//   const { attach, receive, forget } = explorer(spec, ask, firstPicture)
//
// `spec` comes from Explorer.spec(). A frame is named by a key such as "3,0,7": each control's position,
// then the seed. `ask({at, frames, density, visible})` lists the frames that are missing, most urgent
// first, and replaces the list before it. The source answers with `receive({key, density, text, url})`,
// where `url` is absent if there is no picture. A kernel is one source, and a folder of files is another.

const KEPT_FRAMES = 200; // about 20 MB
const PLAY_PACE = 700; // ms a round
const LINGER = 150; // ms on a control, after which all its positions are drawn ahead
const PAINT = 30; // ms, two screen refreshes
// After so many ms the picture pales and says so. The first delay spares the eye a flicker.
const WAITING = [
  [150, "Waiting for this picture…"],
  [3000, "Waiting for Python. A cell may be running. If the kernel has ended, run the cells again."],
];

const positions = (key) => key.split(",").map(Number);
const moved = (key, i, to) => positions(key).with(i, to).join();

function isOurs({ key, target, ctrlKey, metaKey, shiftKey }) {
  if (ctrlKey || metaKey) return false;
  if (key === " ") return target.tagName !== "INPUT"; // on a slider it turns the slide
  return key === "Enter" ? !shiftKey : /^(Arrow.*|Home|End|.)$/.test(key); // a stray letter must not cut the cell
}

function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) made[name] = value;
    else made.setAttribute(name, value);
  }
  made.append(...children);
  return made;
}

/** The frames that the reader may want next, likeliest first. `hand` is the control in use. */
function likely(spec, at, hand, direction) {
  const now = positions(at);
  const near = (i, steps) =>
    steps.map((step) => now[i] + step).filter((to) => to in spec.controls[i].names).map((to) => moved(at, i, to));
  const whole = (i) => near(i, spec.controls[i].names.flatMap((_, far) => [far * direction, -far * direction]));
  return [
    ...(hand === null ? [] : near(hand, [direction, 2 * direction, -direction])),
    ...spec.controls.flatMap((_, i) => near(i, [1, -1])),
    ...spec.presets.map(([, key]) => key),
    spec.start,
    ...(now.length > spec.controls.length ? [nextSample(at)] : []),
    ...spec.controls.flatMap((control, i) => (control.kind === "choice" ? whole(i) : [])),
    ...spec.controls.flatMap(({ names }, i) => [moved(at, i, 0), moved(at, i, names.length - 1)]),
    ...(hand === null ? [] : whole(hand).slice(0, 40)),
  ];
}

function nextSample(at) {
  return moved(at, -1, positions(at).at(-1) + 1);
}

export function explorer(spec, ask, firstPicture) {
  const frames = new Map(), views = new Set(), passed = new Set();
  let at = spec.start, hand = null, direction = 1, playing = null, timer, era = 0;
  let shown = { key: at, text: "", url: firstPicture };

  const discard = (frame) => frame?.url && frame !== shown && URL.revokeObjectURL(frame.url);

  function show(frame) {
    const old = shown;
    shown = frame;
    if (frames.get(old.key) !== old) discard(old);
  }

  function wish() {
    if (!views.size) return; // its output was cleared, or the page was reloaded
    const density = Math.max(1, ...[...views].map((view) => view.density()));
    const wanted = new Set([at, ...likely(spec, at, hand, direction)]);
    for (const key of wanted) {
      const frame = frames.get(key);
      if (frames.delete(key)) frames.set(key, frame); // the last to be dropped
    }
    const missing = [...wanted].filter((key) => !(frames.get(key)?.density >= density));
    ask({ at, frames: missing, density, visible: [...views].some((view) => view.visible) });
  }

  function paint() {
    if (frames.has(at)) show(frames.get(at));
    for (const view of views) view.paint({ at, shown, playing });
    if (shown.key === at) passed.clear();
    // Play waits for each picture, so that no round is skipped.
    if (playing !== null && shown.key === at) timer ??= setTimeout(advance, PLAY_PACE);
  }

  function go(key, keepPlaying = false) {
    clearTimeout(timer);
    timer = null;
    if (!keepPlaying) playing = null;
    passed.add((at = key));
    // A frame that is here goes on screen before any other work starts.
    if (frames.has(key)) setTimeout(wish, PAINT);
    else wish();
    paint();
  }

  function advance() {
    const to = positions(at)[playing] + 1;
    go(moved(at, playing, to), to + 1 in spec.controls[playing].names);
  }

  const actions = {
    go,
    wish,
    sample: () => go(nextSample(at)),
    move(i, to) {
      [hand, direction] = [i, to < positions(at)[i] ? -1 : 1];
      go(moved(at, i, to));
    },
    reach(i) {
      if (hand === i || playing !== null) return;
      hand = i;
      wish();
    },
    play(i) {
      if (playing === i) return go(at);
      const next = positions(at)[i] + 1, { names } = spec.controls[i];
      const to = next in names ? next : 0;
      [playing, hand, direction] = [i, i, 1];
      go(moved(at, i, to), to + 1 in names);
    },
  };

  return {
    /** Show the explorer in an element. Returns a function that takes it away. */
    attach(parent) {
      const view = build(spec, actions);
      views.add(view);
      parent.append(view.root);
      paint();
      return () => {
        views.delete(view);
        view.dispose();
        if (views.size) return;
        clearTimeout(timer);
        timer = playing = null;
        for (const frame of frames.values()) discard(frame);
        frames.clear();
      };
    },

    async receive(frame) {
      const asked = era;
      if (frame.url) {
        // An image that stays loaded here replaces the picture with no gap.
        frame.image = Object.assign(new Image(), { src: frame.url });
        const loaded = await new Promise((done) => (frame.image.onload = frame.image.onerror = done));
        if (loaded.type === "error") frame = { ...frame, url: null, text: "This picture could not be loaded." };
      }
      if (asked !== era) return discard(frame);
      for (const key of [frame.key, ...[...frames.keys()].slice(0, -KEPT_FRAMES)]) {
        discard(frames.get(key));
        frames.delete(key);
      }
      frames.set(frame.key, frame);
      if (passed.has(frame.key)) show(frame); // a drag shows what it passes, still marked as waiting
      paint();
    },

    /** The frames are out of date. The picture stays until its successor comes, or a control moves. */
    forget() {
      era += 1;
      for (const frame of frames.values()) discard(frame);
      frames.clear();
      wish();
    },
  };
}

function buildControl({ kind, label, names, play }, i, actions) {
  const name = element("span", { class: "ll-name", "aria-hidden": true }, label);
  const linger = () => setTimeout(() => input.matches(":hover, :focus") && actions.reach(i), LINGER);
  const events = {
    "aria-label": label,
    oninput: ({ target }) => actions.move(i, Number(target.value)),
    onfocus: linger,
    onpointerenter: linger,
  };
  const input =
    kind === "choice"
      ? element("select", events, ...names.map((text, value) => element("option", { value }, text)))
      : element("input", { type: "range", min: 0, max: names.length - 1, autocomplete: "off", ...events });
  const widest = Math.max(...names.map((text) => text.length));
  const value = element("span", { class: "ll-value", "aria-hidden": true, style: `min-width:${Math.max(5, widest)}ch` });
  const button = element("button", { type: "button", class: "ll-play", onclick: () => actions.play(i) });
  const root = element("div", { class: "ll-control" }, name, input);
  root.append(...(kind === "choice" ? [] : [value]), ...(play ? [button] : []));
  return {
    root,
    paint(position, playing) {
      if (Number(input.value) !== position) input.value = position;
      if (kind !== "choice") input.setAttribute("aria-valuetext", (value.textContent = names[position]));
      button.setAttribute("aria-label", `${playing ? "pause" : "play"}: ${label}`);
      button.title = playing ? "pause" : "play";
      button.classList.toggle("ll-playing", playing);
    },
  };
}

/** One view of an explorer. It holds no state but its size on the screen. */
function build(spec, actions) {
  const button = (text, onclick, more) => element("button", { type: "button", onclick, ...more }, text);
  const controls = spec.controls.map((control, i) => buildControl(control, i, actions));
  const presets = spec.presets.map(([text, key]) => button(text, () => actions.go(key), { class: "ll-preset" }));
  const seeded = positions(spec.start).length > controls.length;
  const enlarge = button("enlarge", () => enlarge.setAttribute("aria-pressed", root.classList.toggle("ll-large")), {
    class: "ll-enlarge",
    "aria-pressed": false,
  });
  const image = element("img", { alt: spec.alt, width: spec.width, height: spec.height, decoding: "sync" });
  const status = element("p", { class: "ll-status", role: "status" });
  const alert = element("p", { class: "ll-alert" });
  const root = element(
    "figure",
    { class: "ll-explorer tex2jax_ignore mathjax_ignore", style: `--ll-width:${spec.width}px` },
    element("div", { class: "ll-controls" }, ...controls.map((control) => control.root)),
    element(
      "div",
      { class: "ll-buttons" },
      ...presets,
      ...(seeded ? [button("new sample", actions.sample)] : []),
      button("reset", () => actions.go(spec.start)),
      enlarge,
    ),
    element("div", { class: "ll-stage" }, status, element("div", { class: "ll-picture" }, image)),
    alert,
    element("figcaption", {}, spec.alt),
  );

  // Jupyter takes keys for its shortcuts, unless the target says no. Saving and Shift+Enter stay Jupyter's.
  const claim = (event) =>
    root.contains(event.target) && event.target.toggleAttribute("data-lm-suppress-shortcuts", isOurs(event));

  let patience = [], density = 1;
  const view = {
    root,
    visible: false,
    density() {
      // In quarters, so that resizing a window does not redraw at every pixel.
      if (image.clientWidth) density = Math.ceil((4 * image.clientWidth * devicePixelRatio) / spec.width - 0.02) / 4;
      return Math.min(density, 4);
    },
    paint({ at, shown, playing }) {
      const now = positions(at), waiting = shown.key !== at;
      controls.forEach((control, i) => control.paint(now[i], playing === i));
      // A new sample keeps its preset, unless another preset has that very seed.
      const length = spec.presets.some(([, key]) => key === at) ? now.length : controls.length;
      const head = (key) => positions(key).slice(0, length).join();
      presets.forEach((preset, i) => preset.setAttribute("aria-pressed", head(spec.presets[i][1]) === head(at)));

      if (shown.url && image.getAttribute("src") !== shown.url) image.src = shown.url;
      image.style.visibility = shown.url ? "" : "hidden";
      const text = waiting ? "" : shown.text;
      if (alert.textContent !== text) alert.textContent = text;
      if (text) alert.setAttribute("role", "alert");
      else alert.removeAttribute("role");

      if (String(waiting) === image.getAttribute("aria-busy")) return;
      image.setAttribute("aria-busy", waiting);
      patience.forEach(clearTimeout);
      status.textContent = "";
      patience = waiting ? WAITING.map(([after, words]) => setTimeout(() => (status.textContent = words), after)) : [];
    },
    dispose() {
      patience.forEach(clearTimeout);
      for (const observer of [sight, size]) observer.disconnect();
      life.abort();
      root.remove();
    },
  };

  const resized = () => Math.min(density, 4) < view.density() && actions.wish();
  const sight = new IntersectionObserver((entries) => {
    view.visible = entries.at(-1).isIntersecting;
    actions.wish();
  });
  const size = new ResizeObserver(resized);
  sight.observe(root);
  size.observe(image);
  const life = new AbortController(), { signal } = life;
  addEventListener("keydown", claim, { signal, capture: true });
  addEventListener("resize", resized, { signal }); // zooming changes the density and not the size
  return view;
}

// In a notebook, anywidget calls this once for each explorer. The kernel is the source of frames.
export default () => {
  let live;
  return {
    initialize({ model }) {
      live = explorer(model.get("spec"), (wish) => model.send(wish), model.get("first_picture"));
      model.on("msg:custom", (message, [jpeg] = []) => {
        if (message.forget) live.forget();
        else live.receive({ ...message, url: jpeg && URL.createObjectURL(new Blob([jpeg], { type: "image/jpeg" })) });
      });
    },
    render: ({ el }) => live.attach(el),
  };
};
