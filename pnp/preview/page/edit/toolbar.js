/** The bar over the canvas: the way back, which item and side is open, the tools that add, and undo. */

import { arrange, fill, glyph, iconButton, make, set } from "../dom.js";
import { step } from "../store.js";
import { setView, view } from "../view.js";
import * as client from "./client.js";
import { add, redo, undo } from "./commands.js";
import { GLYPHS, TYPES } from "./glyphs.js";
import { CTRL, keySheet } from "./keyboard.js";
import { menu, popup } from "./popup.js";
import { onSession, save, session } from "./session.js";
import { bindingEntries, pickIcon, pickPicture } from "./stock.js";

const SHAPES = { rect: "Rectangle", ellipse: "Ellipse", line: "Line", polygon: "Polygon", qr: "QR code", group: "Group", stack: "Stack" };

const tool = (words, d, open) =>
  make("button", { type: "button", class: "button quiet", "aria-label": `Add ${words.toLowerCase()}`, title: `Add ${words.toLowerCase()}`, onclick: (event) => open(event.currentTarget) }, glyph(d), make("span", "", words));

/** A column's element takes its id from the column. */
const boundTo = (key, value) => ({ [key]: value, ...(/^\{\{ card\.\w+ \}\}$/.test(value) && { id: value.slice(8, -3).replaceAll("_", "-") }) });

function addText(anchor) {
  const done = () => anchor.closest(".editor").querySelector('[data-key="text"] textarea')?.select();
  const columns = bindingEntries((text) => add("text", boundTo("text", text)));
  menu(anchor, "Add text", [{ label: "Your own words", act: () => add("text", {}, { done }) }, ...columns]);
}

const shapes = Object.entries(SHAPES).map(([type, label]) => ({ label, before: glyph(TYPES[type]), act: () => add(type) }));
const tools = make(
  "fieldset",
  { class: "tools", "aria-label": "Add" },
  tool("Text", TYPES.text, addText),
  tool("Picture", TYPES.image, (anchor) => pickPicture(anchor, (file) => add("image", { ...boundTo("file", file), fit: "contain" }))),
  tool("Icon", TYPES.icon, (anchor) => pickIcon(anchor, (icon) => add("icon", { id: icon, icon }))),
  tool("Shape", TYPES.rect, (anchor) => menu(anchor, "Shapes", shapes)),
);

const [name, position] = [make("h2"), make("span", "muted")];
const pager = [iconButton("Previous", GLYPHS.previous, () => step(-1)), iconButton("Next", GLYPHS.next, () => step(1))];
const sides = make("div", { class: "side-tabs", role: "group", "aria-label": "Sides" });
const addBack = make("button", { type: "button", class: "button quiet muted", onclick: giveBack }, "+ Add a back");
const history = { undo: iconButton("Undo", GLYPHS.undo, undo), redo: iconButton("Redo", GLYPHS.redo, redo) };
const saving = make("span", "saving muted");
const guides = make("input", { type: "checkbox", onchange: () => setView({ guides: guides.checked }) });
const help = iconButton("Keyboard shortcuts", GLYPHS.help, showHelp);

export const toolbar = make(
  "div",
  "toolbar",
  make("div", "where", iconButton("All components", GLYPHS.back, () => setView({ edit: "", side: "" }, { push: true })), name, pager[0], position, pager[1], sides),
  tools,
  make("div", "history", saving, history.undo, history.redo, make("label", "switch", guides, "Guides"), help),
);

export function showHelp() {
  popup(help, "Keyboard shortcuts", keySheet);
}

function giveBack() {
  save(() => {
    const operations = [{ op: "configure", table: session.plan.target.keys.slice(0, -1), keys: { back: "sigil-back" } }];
    return { operations, label: "Add a back", done: () => setView({ side: "back" }) };
  });
}

/** `open` is as the state has it, and `side` the one of its item's that is on the canvas. */
export function showToolbar({ item, shelf, before, of, matches }, side) {
  set(fill(name, item ? item.name || "No name" : "Not found"), { title: item && `${shelf.title}: ${item.name}` });
  fill(position, matches && `${before + 1} of ${of.toLocaleString("en")}`);
  set(pager[0], { "aria-disabled": before === 0 });
  set(pager[1], { "aria-disabled": before + matches >= of });
  const editable = item?.sides.filter((each) => each.editable) ?? [];
  const buttons = editable.map((each, index) => {
    const button = (sides.children[index] !== addBack && sides.children[index]) || make("button", { type: "button", class: "button quiet" });
    return fill(set(button, { "aria-pressed": each === side, onclick: () => setView({ side: each.name }) }), each.name[0].toUpperCase() + each.name.slice(1).replace("-", " "));
  });
  arrange(sides, shelf?.kind === "cards" && buttons.length === 1 ? [...buttons, addBack] : buttons.length > 1 ? buttons : []);
  guides.checked = view.guides;
}

client.subscribe((status) => {
  const keys = { undo: `${CTRL}+Z`, redo: `${CTRL}+Shift+Z` };
  for (const [way, button] of Object.entries(history)) {
    set(button, { "aria-disabled": !status[way], title: status[way] ? `${button.ariaLabel}: ${status[way]} (${keys[way]})` : `Nothing to ${way}` });
  }
  fill(saving, status.pending ? "Saving…" : (status.undo || status.redo) && "Saved");
});

onSession(() => (tools.disabled = !session.plan));
