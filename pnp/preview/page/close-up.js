// One item, as large as the window allows, with its cells and its faults. It follows the item through every save.

import { arrange, diagnostic, fill, iconButton, isTyping, make, set } from "./dom.js";
import { editLink, sideToEdit } from "./figure.js";
import { reveal } from "./gallery.js";
import { step, store, subscribe } from "./store.js";
import { onView, recall, remember, setView, view } from "./view.js";
import { Viewport } from "./viewport.js";

const FAR = 1e9;
const STEPS = { ArrowLeft: -1, ArrowRight: 1, PageUp: -10, PageDown: 10, Home: -FAR, End: FAR };
const PANS = { ArrowLeft: [80, 0], ArrowRight: [-80, 0], ArrowUp: [0, 80], ArrowDown: [0, -80] };

const viewport = new Viewport({ label: "Picture. Plus and minus zoom, and the arrow keys with Shift pan" });
const heading = make("h2");
const previous = iconButton("Previous", "M12 4l-6 6 6 6", () => step(-1));
const next = iconButton("Next", "M8 4l6 6-6 6", () => step(1));
const number = make("input", { type: "text", inputmode: "numeric", "aria-label": "Go to number", onchange: goToNumber });
const total = make("span", "muted");
const edit = make("a", "button primary", "Edit");
const tabs = make("div", { class: "tabs", role: "group", "aria-label": "Sides" });
const facts = make("div", "facts");
const dialog = make(
  "dialog",
  { id: "close-up", "aria-label": "A closer look" },
  make("header", "", heading, make("div", "pager", previous, number, total, next), edit, iconButton("Close", "M5 5l10 10M15 5L5 15", close)),
  viewport.element,
  tabs,
  facts,
  viewport.controls,
);
/** The camera from before a reload, for the first side that is shown. */
let camera = view.open ? recall("camera") : null;
let told = "";

function close() {
  setView({ open: "", side: "" });
}

function goToNumber() {
  const { before, matches } = store.state.open;
  const by = parseInt(number.value.replace(/\D/g, "")) - 1 - before;
  step((by >= 0 && !matches ? by + 1 : by) || 0);
}

function drawSides(item) {
  const side = item.sides.find(({ name }) => name === view.side) ?? item.sides[0];
  viewport.guides = view.guides;
  viewport.show(side, side.name === "back" ? `Back of ${item.name}` : item.name);
  if (camera) viewport.camera = camera;
  camera = null;
  const buttons = item.sides.map(({ name }, index) => {
    const button = tabs.children[index] ?? make("button", "button quiet");
    set(button, { "aria-pressed": name === side.name, onclick: () => setView({ side: name }) });
    button.textContent = name[0].toUpperCase() + name.slice(1).replace("-", " ");
    return button;
  });
  arrange(tabs, buttons.length > 1 ? buttons : []);
  const editable = sideToEdit(item, side.name);
  edit.hidden = !editable;
  if (editable) editLink(item, editable, edit);
  return side;
}

function describe({ item, shelf, stale }, side) {
  const size = side.size.map((length) => +length.toFixed(2)).join(" × ");
  const errors = stale ? store.state.diagnostics.filter((found) => found.severity === "error").slice(0, 2) : [];
  return [
    make("p", "", [shelf.title, item.count > 1 && `${item.count} copies`, `${size} mm`].filter(Boolean).join(" · ")),
    make("p", "", item.place),
    stale && make("p", "notice", "This is shown as it last was, until the game can be read again."),
    errors.map((found) => diagnostic(found, true)),
    make("div", item.rechecking ? "rechecking" : "", item.diagnostics.map((found) => diagnostic(found, false))),
    item.fields.length && make("dl", "", item.fields.map(([name, text]) => [make("dt", "", name), make("dd", "", text)])),
  ];
}

function draw() {
  const { open } = store.state;
  if (!view.open || view.edit) return leave();
  if (!open || open.key !== view.open) return;
  if (!dialog.open) {
    dialog.showModal();
    viewport.element.focus({ focusVisible: false });
  }
  dialog.classList.toggle("gone", !open.item);
  if (open.item) dialog.classList.toggle("card", open.shelf.kind === "cards");
  if (open.item) heading.textContent = open.item.name || "No name";
  else heading.textContent ||= "Not found";
  edit.hidden = true;
  const gone = make("p", "notice", "The game has no such item now. It will show here again if it comes back.");
  const about = make("div", "", open.item ? describe(open, drawSides(open.item)) : gone);
  // Left alone, the facts keep their selection.
  const now = `${open.item?.rechecking} ${about.textContent}`;
  if (told !== now) fill(facts, about);
  told = now;
  if (document.activeElement !== number) number.value = open.matches ? open.before + 1 : "–";
  total.textContent = `of ${open.of.toLocaleString("en")}`;
  set(previous, { "aria-disabled": open.before === 0 });
  set(next, { "aria-disabled": open.before + open.matches >= open.of });
}

function leave() {
  if (!dialog.open) return;
  dialog.close();
  viewport.clear();
  heading.textContent = "";
  const { key, before, matches } = store.state.open ?? {};
  if (matches && !view.edit) reveal(key, before);
}

function onKey(event) {
  if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey || viewport.zoomByKey(event)) return;
  const reading = facts.contains(event.target);
  if (event.key in PANS && (event.shiftKey || !(event.key in STEPS)) && !reading) viewport.panBy(...PANS[event.key]);
  else if (event.key in STEPS) step(STEPS[event.key]);
  else if (event.key === "f") (tabs.querySelector('[aria-pressed="true"] + *') ?? tabs.firstChild)?.click();
  else if (event.key === "g") setView({ guides: !view.guides });
  else if (event.key === "e" && !edit.hidden) edit.click();
  else return;
  event.preventDefault();
}

document.body.append(dialog);
dialog.onkeydown = onKey;
dialog.oncancel = close; // Not onclose, which comes so late that a new state may have opened it again.
dialog.onpointerdown = ({ target }) => target === dialog && close(); // Its children cover all but the backdrop.
number.onfocus = () => number.select();
number.onkeyup = ({ key }) => key === "Enter" && viewport.element.focus();
viewport.element.ondblclick = (event) => (viewport.camera ? viewport.fit() : viewport.zoomTo(3 * viewport.scale, event));
viewport.element.classList.add("grab");
addEventListener("pagehide", () => remember("camera", viewport.camera));
subscribe(draw);
onView(draw);
