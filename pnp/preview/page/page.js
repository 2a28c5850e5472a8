// A game's text reaches the page only as text nodes, never as markup.

const PAGE = 120;
const byId = (id) => document.getElementById(id);
const view = { shelf: "", limit: PAGE, open: null, connected: true };
const figures = new Map();
let state = JSON.parse(byId("state").textContent);

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.filter(Boolean));
  return element;
}

/** Moves only what is out of place, which keeps focus, selection and loaded pictures. */
function arrange(parent, children) {
  const kept = new Set(children);
  for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}

const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

// Pictures are fetched only while in view. The old one stays up until the new one has arrived.
const inView = new Set();
const watcher = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) isIntersecting ? inView.add(target) : inView.delete(target);
    fetchPictures();
  },
  { root: document.querySelector("main"), rootMargin: "150px" },
);

function fetchPictures() {
  for (const side of inView) {
    if (!side.isConnected) inView.delete(side);
    else if (side.firstChild.getAttribute("src") !== side.dataset.src) side.firstChild.src = side.dataset.src;
  }
}

function drawSides(holder, item, addresses) {
  const sides = addresses.map((address, index) => {
    const side = holder.children[index] ?? make("span", "", make("img"));
    side.className = item.bleed ? "side card" : "side";
    side.dataset.src = address;
    side.firstChild.alt = index ? `Back of ${item.name}` : item.name;
    const lengths = { w: item.size[0], h: item.size[1], bleed: item.bleed, "safe-zone": item.safe };
    for (const [name, value] of Object.entries(lengths)) side.style.setProperty(`--${name}`, value);
    return side;
  });
  arrange(holder, sides);
  return sides;
}

function diagnostic(found, placed) {
  const place = placed && found.place && make("small", "", found.place);
  const hint = found.hint && make("small", "", `Hint: ${found.hint}`);
  return make("div", `diagnostic ${found.severity}`, make("b", "", found.code), ` ${found.message}`, place, hint);
}

function drawFigure(item) {
  if (!figures.has(item.key)) {
    const sides = make("button", "sides");
    sides.onclick = () => lookCloser(item.key);
    figures.set(item.key, make("figure", "", sides, make("figcaption"), make("div")));
  }
  const figure = figures.get(item.key);
  const [sides, caption, problems] = figure.children;
  const addresses = byId("backs").checked && item.back ? [item.front, item.back] : [item.front];
  for (const side of drawSides(sides, item, addresses)) watcher.observe(side);
  const copies = item.count > 1 && make("span", "", `×${item.count}`);
  const line = item.line && make("span", "line", `line ${item.line}`);
  caption.replaceChildren(...[make("span", "name", item.name || "No name"), copies, line].filter(Boolean));
  caption.title = item.name;
  const faults = item.diagnostics.filter((found) => found.severity !== "note");
  problems.replaceChildren(...faults.slice(0, 3).map((found) => diagnostic(found, false)));
  figure.className = faults[0]?.severity ?? "";
  return figure;
}

function drawGallery() {
  const gallery = byId("gallery");
  const shelves = state.shelves.filter((shelf) => shelf.items.length);
  const sections = shelves.map((shelf) => {
    const known = [...gallery.children].find((section) => section.dataset.id === shelf.id);
    const section = known ?? make("section", shelf.kind, make("hgroup"), make("div", "items"));
    section.dataset.id = shelf.id;
    section.firstChild.replaceChildren(make("h2", "", shelf.title), make("p", "", shelf.caption));
    arrange(section.lastChild, shelf.items.map(drawFigure));
    return section;
  });
  arrange(gallery, sections);
  for (const [key, figure] of figures) {
    if (figure.isConnected) continue;
    for (const side of figure.firstChild.children) watcher.unobserve(side);
    figures.delete(key);
  }
  byId("nothing").hidden = shelves.length > 0;
  byId("nothing").textContent = state.shelves.length ? "Nothing matches." : "There is nothing to show yet.";
  byId("more").hidden = !state.more;
  byId("more").textContent = `Show more (${state.more.toLocaleString("en")} left)`;
  fetchPictures();
}

function drawSidebar() {
  const nav = byId("shelves");
  const buttons = [{ id: "", title: "Everything" }, ...state.shelves].map((shelf, index) => {
    const button = nav.children[index] ?? make("button");
    const flag = shelf.faulty && make("span", "flag", String(shelf.faulty));
    if (flag) flag.title = `${shelf.faulty} with problems`;
    const total = shelf.total && make("span", "total", shelf.total.toLocaleString("en"));
    button.replaceChildren(...[make("span", "name", shelf.title), flag, total].filter(Boolean));
    button.setAttribute("aria-current", shelf.id === view.shelf);
    button.onclick = () => {
      view.shelf = shelf.id;
      narrow();
    };
    return button;
  });
  arrange(nav, buttons);
  const groups = Object.entries(state.tally).flatMap(([severity, number]) => [
    make("h2", "", counted(number, severity)),
    ...state.diagnostics.filter((found) => found.severity === severity).map((found) => diagnostic(found, true)),
  ]);
  byId("diagnostics").replaceChildren(...groups);
}

function drawStatus() {
  const faults = ["error", "warning"].filter((severity) => state.tally[severity]);
  const words = faults.map((severity) => counted(state.tally[severity], severity));
  if (state.checking) words.push(words.length ? "still checking" : "Checking");
  byId("status").textContent = view.connected ? words.join(", ") || "No problems" : "Stopped: run pnp preview again";
  byId("status").className = (view.connected && (faults[0] ?? (!state.checking && "clean"))) || "";
  byId("title").textContent = state.title;
  document.title = `${state.title} · pnp preview`;

  const errors = state.diagnostics.filter((found) => found.severity === "error");
  const kept = state.stale ? " What cannot be read now is shown as it last was." : "";
  byId("banner").hidden = !errors.length;
  byId("banner").replaceChildren(
    make("strong", "", "This game will not build as it stands."),
    kept,
    ...errors.slice(0, 2).map((found) => diagnostic(found, true)),
  );
}

const items = () => state.shelves.flatMap((shelf) => shelf.items);

function lookCloser(key) {
  const item = items().find((each) => each.key === key);
  view.open = item ? key : null;
  if (!item) return byId("closer").close();
  const addresses = [item.front, item.back].filter(Boolean).map((address) => `${address}&large=1`);
  byId("closer-sides").style.setProperty("--sides", addresses.length);
  for (const side of drawSides(byId("closer-sides"), item, addresses)) {
    if (side.firstChild.getAttribute("src") !== side.dataset.src) side.firstChild.src = side.dataset.src;
  }
  const size = item.size.map((length) => +length.toFixed(1)).join(" × ");
  byId("closer-facts").replaceChildren(
    make("h2", "", item.name || "No name"),
    make("p", "", `${item.count === 1 ? "1 copy" : `${item.count} copies`} · ${size} mm`),
    make("p", "", item.place),
    ...item.diagnostics.map((found) => diagnostic(found, false)),
    make("dl", "", ...item.fields.flatMap(([name, text]) => [make("dt", "", name), make("dd", "", text)])),
  );
  if (!byId("closer").open) byId("closer").showModal();
}

function draw() {
  document.body.classList.toggle("guides", byId("guides").checked);
  document.documentElement.style.setProperty("--zoom", byId("zoom").value);
  drawStatus();
  drawSidebar();
  drawGallery();
  if (view.open) lookCloser(view.open);
}

// One request at a time: whatever happens meanwhile is caught up with in one more.
let fetching = false;
let behind = false;
async function refresh() {
  behind = true;
  if (fetching) return;
  fetching = true;
  try {
    while (behind) {
      behind = false;
      if (!state.shelves.some((shelf) => shelf.id === view.shelf)) view.shelf = "";
      const query = new URLSearchParams({ search: byId("search").value, shelf: view.shelf, limit: view.limit });
      if (byId("faulty").checked) query.set("faulty", 1);
      state = await (await fetch(`/state?${query}`)).json();
      draw();
    }
  } catch {
    // The event stream reports a server that has stopped, and refreshes when it is back.
  } finally {
    fetching = false;
  }
}

function narrow() {
  view.limit = PAGE;
  document.querySelector("main").scrollTop = 0;
  refresh();
}

function showMore() {
  view.limit += PAGE;
  refresh();
}

// A hidden tab lets go of its stream, as a browser allows only six to one address.
let events = null;
function listen() {
  events?.close();
  if (document.hidden) return;
  events = new EventSource("/events");
  events.onmessage = () => {
    view.connected = true;
    refresh();
  };
  events.onerror = () => {
    view.connected = false;
    drawStatus();
  };
}

for (const id of ["guides", "backs", "zoom"]) byId(id).oninput = draw;
for (const id of ["search", "faulty"]) byId(id).oninput = narrow;
byId("more").onclick = showMore;
new IntersectionObserver(([entry]) => entry.isIntersecting && showMore()).observe(byId("more"));
byId("closer").onclose = () => {
  view.open = null;
  byId("closer-sides").replaceChildren();
};
byId("closer").onclick = ({ target, clientX, clientY }) => {
  const { left, right, top, bottom } = byId("closer").getBoundingClientRect();
  const outside = clientX < left || clientX > right || clientY < top || clientY > bottom;
  if (target === byId("closer") && outside) target.close();
};
document.onkeydown = (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (view.open && step) {
    const all = items();
    lookCloser((all[all.findIndex((item) => item.key === view.open) + step] ?? { key: view.open }).key);
  } else if (event.key === "/" && !view.open && document.activeElement !== byId("search")) {
    event.preventDefault();
    byId("search").focus();
  }
};
document.onvisibilitychange = listen;
draw();
listen();
