/** The list of layers, with the topmost first. A stack's members stand in the order in which it sets them. */

import { arrange, glyph, iconButton, make, set } from "../dom.js";
import { reparent } from "./arranging.js";
import { hover } from "./canvas.js";
import { toggleHidden } from "./commands.js";
import { GLYPHS, TYPES } from "./glyphs.js";
import { isWithin, named, onSession, select, selected, session, toggle } from "./session.js";

export const layers = make("div", { class: "layers", role: "listbox", "aria-label": "Layers", "aria-multiselectable": true, tabindex: 0 });

/** The elements in the order of the rows. */
let listed = [];
let rows = new Map();
let carried = null;

const inRows = (elements, holder) => (holder?.type === "stack" ? elements : elements.toReversed());
const flattened = (elements, holder) => inRows(elements, holder).flatMap((element) => [element, ...flattened(element.members, element)]);
const depthOf = (element) => (element.holder ? depthOf(element.holder) + 1 : 0);

const contentOf = ({ id, keys }) => id === null && (keys.text ?? keys.icon ?? keys.file);
const isAbsent = ({ hidden, spots }) => !hidden && spots.every((spot) => spot.empty);

/** All that a row shows. */
function signature(element) {
  const { name, index, type, hidden, spots, problems } = element;
  return JSON.stringify([name, index, type, hidden, spots.length, problems, isAbsent(element), depthOf(element), contentOf(element)]);
}

function row(element) {
  const { name, label, hidden, spots, severity } = element;
  const now = () => named(name); // A row outlives its plan.
  const absent = isAbsent(element);
  const eye = iconButton(`${hidden ? "Show" : "Hide"} ${label}`, GLYPHS[hidden ? "hidden" : "shown"], (event) => {
    event.stopPropagation();
    toggleHidden([now()]);
  });
  const settings = {
    id: `layer-${element.index}`,
    class: `layer-row${hidden ? " off" : absent ? " absent" : ""}`,
    role: "option",
    "aria-label": label,
    title: hidden ? "Hidden" : absent ? "Shows nothing on this one" : null,
    draggable: "true",
    style: { "--depth": depthOf(element) },
    onclick: (event) => choose(now(), event),
    onpointerenter: () => hover(now()),
    onpointerleave: () => hover(null),
    ondragstart: (event) => carry(now(), event),
    ondragover: (event) => aim(now(), event),
    ondragleave: (event) => set(event.currentTarget, { "data-drop": null }),
    ondrop: (event) => drop(now(), event),
    ondragend: () => (carried = null),
  };
  const repeats = spots.length > 1 && make("small", { class: "muted", title: "Drawn for each item of a list" }, `×${spots.length}`);
  const content = contentOf(element);
  const holds = content && make("small", "muted holds", String(content.result ?? content.value));
  const mark = severity && severity !== "note" && make("i", { class: `dot ${severity}`, title: element.problems[0].message });
  return make("div", settings, glyph(TYPES[element.type] ?? TYPES.rect), make("span", element.id === null ? "unnamed" : "", label), holds, repeats, mark, set(eye, { tabindex: -1 }));
}

function choose(element, event) {
  const [from, to] = [listed.indexOf(selected()[0]), listed.indexOf(element)];
  if (event.ctrlKey || event.metaKey) toggle(element);
  else if (event.shiftKey && from >= 0) select([listed[from], ...listed.slice(Math.min(from, to), Math.max(from, to) + 1)]);
  else select([element]);
}

function carry(element, event) {
  carried = element.name;
  event.dataTransfer.effectAllowed = "move";
  event.dataTransfer.setData("application/x-pnp-layer", element.label);
}

/** "above", "below" or "inside" a row; or null where what is carried cannot go there. */
function placeAt(element, event) {
  if (!named(carried) || isWithin(element, named(carried))) return null;
  const { top, height } = event.currentTarget.getBoundingClientRect();
  const down = (event.clientY - top) / height;
  const holds = ["group", "stack"].includes(element.type) && element.id !== null;
  return holds && down > 0.3 && (down < 0.75 || element.members.length) ? "inside" : down < 0.5 ? "above" : "below";
}

function aim(element, event) {
  const place = placeAt(element, event);
  set(event.currentTarget, { "data-drop": place });
  if (place) event.preventDefault();
}

function drop(element, event) {
  const place = placeAt(element, event);
  if (!place) return;
  event.preventDefault();
  set(event.currentTarget, { "data-drop": null });
  const holder = place === "inside" ? element : element.holder;
  const siblings = (holder?.members ?? session.plan.top).filter((other) => other.name !== carried);
  const earlier = (place === "above") === (holder?.type === "stack");
  const before = place === "inside" ? null : siblings[siblings.indexOf(element) + (earlier ? 0 : 1)];
  select([named(carried)]);
  reparent(carried, { parent: holder?.name, before: before?.name });
}

layers.onkeydown = (event) => {
  const at = listed.indexOf(selected().at(-1));
  const to = { ArrowDown: at + 1, ArrowUp: at < 0 ? listed.length - 1 : at - 1, Home: 0, End: listed.length - 1 }[event.key];
  if (to === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (listed[to]) choose(listed[to], event);
};

onSession((what) => {
  if (what === "outlines") return;
  if (what === "plan") {
    listed = session.plan ? flattened(session.plan.top) : [];
    // A row that was replaced between a press and its release would lose the click.
    rows = new Map(listed.map((element) => [signature(element), rows.get(signature(element)) ?? row(element)]));
    arrange(layers, [...rows.values()]);
  }
  const chosen = selected();
  listed.forEach((element, index) => set(layers.children[index], { "aria-selected": chosen.includes(element) }));
  const last = layers.children[listed.indexOf(chosen.at(-1))];
  set(layers, { "aria-activedescendant": last?.id });
  if (what === "selection" && last) reveal(last);
});

/** `scrollIntoView` would also scroll a narrow page, and the canvas would slip from under the pointer. */
function reveal(node) {
  const [own, list] = [node, layers].map((each) => each.getBoundingClientRect());
  layers.scrollTop += Math.min(0, own.top - list.top) || Math.max(0, own.bottom - list.bottom);
}
