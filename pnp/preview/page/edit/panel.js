/** The panel of keys: of the selected elements, or with none of the template itself. */

import { arrange, counted, diagnostic, fill, glyph, iconButton, make } from "../dom.js";
import { view } from "../view.js";
import { align, described, spread, stackOf } from "./arranging.js";
import { duplicate, remove, rename, reorder, setKeys, takeOut, toggleHidden } from "./commands.js";
import { field } from "./fields.js";
import { rounded } from "./formulas.js";
import { ALIGN, GLYPHS, TYPES } from "./glyphs.js";
import { textInput } from "./inputs.js";
import { axisOf } from "./placing.js";
import { named, onSession, select, selected, session } from "./session.js";
import { stock } from "./stock.js";
import { lowInkFields, paragraphFields } from "./tables.js";
import { controlFor, slotField, sortedVariables } from "./variables.js";

/** Keys that are not named here go under "More", so a new one needs no change to the page. */
const SECTIONS = {
  Content: ["text", "file", "icon", "seed", "d", "points", "fit", "focus", "zoom"],
  Place: ["left", "top", "width", "height", "right", "bottom", "rotate"],
  Type: ["font", "size", "min_size", "colour", "align", "valign", "bold", "italic", "upper", "leading", "tracking"],
  Stack: ["direction", "gap", "padding", "align", "valign", "max_height"],
  Paint: ["colour", "fill", "stroke", "stroke_width", "radius", "tint", "bleed", "clip"],
  Effects: ["opacity", "blend", "shadow", "outline"],
};
const ONLY = { Type: "text", Stack: "stack" };
const AXES = [["left", "width", "right"], ["top", "height", "bottom"]];

export const panel = make("div", "keys");

/** Rows and sections by their keys, each with the data that it was made from, so that the rest keep their focus. */
let kept = new Map();
const closed = new Set(["More", "Low ink", "Worked out"]);

function keep(next, key, data, build) {
  const [old, signature] = [kept.get(key), JSON.stringify(data)];
  const typing = old?.node.contains(document.activeElement) && document.activeElement.value !== document.activeElement.defaultValue && document.activeElement.matches("textarea, input:not([type])");
  next.set(key, old && (old.signature === signature || typing) ? old : { signature, node: build() });
  return next.get(key).node;
}

/** A control whose change was refused must not go on showing it. */
function settled(saving) {
  saving.then((saved) => saved || setTimeout(showPanel, 0, true));
  return saving;
}

function section(next, title, rows) {
  if (!rows.length) return null;
  const node = keep(next, `section ${title}`, null, () => {
    const ontoggle = (event) => closed[event.target.open ? "delete" : "add"](title);
    return make("details", { open: !closed.has(title), ontoggle, class: title.toLowerCase().replaceAll(" ", "-") }, make("summary", "eyebrow", title), make("div", "rows"));
  });
  arrange(node.lastChild, rows);
  return node;
}

/** What a placing key that is not set comes to. */
function measured(element, key) {
  if (!element.spots.length) return undefined;
  const [{ box, frame }] = element.spots;
  const [left, top] = [box.x - frame.x, box.y - frame.y];
  const lengths = { ...box, left, top, right: frame.width - left - box.width, bottom: frame.height - top - box.height };
  const stack = stackOf(element);
  if (stack && [axisOf(stack).near, axisOf(stack).far].includes(key)) return "0"; // A margin.
  return key in lengths ? String(rounded(lengths[key] / session.plan.scale)) : undefined;
}

/** Only two keys may place an element each way, so a third takes the place of one: a number's, if it can. */
function withRoom(element, key, value) {
  const axis = AXES.find((keys) => keys.includes(key));
  const others = axis?.filter((other) => other !== key && other in element.keys) ?? [];
  if (value === null || others.length < 2) return { [key]: value };
  const goes = key === axis[1] ? axis[2] : others.find((other) => other !== axis[1]);
  return { [key]: value, [goes]: null };
}

function elementSections(next, chosen) {
  const lists = chosen.map((element) => stock.controls[element.type]);
  const shared = lists[0].filter(({ key }) => lists.every((list) => list.some((other) => other.key === key)));
  const left = new Map(shared.map((control) => [control.key, control]));
  const row = (key) => {
    const control = left.get(key);
    left.delete(key);
    const mixed = new Set(chosen.map((element) => JSON.stringify(element.keys[key]?.value))).size > 1;
    const [entry, options] = [mixed ? undefined : chosen[0].keys[key], { mixed, placeholder: chosen.length === 1 ? measured(chosen[0], key) : undefined }];
    const names = chosen.map((element) => element.name);
    const commit = (value, merge) => settled(setKeys(names.map(named).filter(Boolean), (element) => withRoom(element, key, value), merge && `${key} ${names}`));
    return keep(next, `${names} ${key}`, [entry, options, stock.colours, stock.fonts, session.plan.bindings], () => field(control, entry, commit, options));
  };
  const nested = (key, build) => {
    if (!left.delete(key) || chosen.length > 1) return [];
    const [element] = chosen;
    const commit = (keys, merge) => settled(setKeys([element], () => keys, merge && `${key} ${element.name}`));
    return [keep(next, `${element.name} ${key}`, [element.keys[key], stock.colours, stock.fonts, session.plan.bindings], () => build(element, lists[0], commit))];
  };
  const [then, low] = [nested("then", paragraphFields), nested("low", lowInkFields)];
  const fitting = Object.entries(SECTIONS).filter(([title]) => !ONLY[title] || chosen.every((element) => element.type === ONLY[title]));
  const sections = fitting.map(([title, keys]) => section(next, title, keys.filter((key) => left.has(key)).map(row)));
  sections.splice(-1, 0, section(next, "Further paragraphs", then));
  return [...sections, section(next, "More", [...left.keys()].map(row)), section(next, "Low ink", low)];
}

function heading(chosen) {
  const [element] = chosen;
  const alone = chosen.length === 1;
  const hidden = chosen.every((each) => each.hidden);
  const name = alone && !element.bundled
    ? textInput(element.id, (id) => id && settled(rename(element, id)), { label: "Id", placeholder: element.label, parse: (text) => text.trim() })
    : make("h2", "", described(chosen));
  const alignment = Object.entries(ALIGN).map(([edge, d]) => {
    const axis = { across: "x", down: "y" }[edge];
    const button = axis ? iconButton(`Space evenly ${edge}`, d, () => spread(axis)) : iconButton(`Align ${edge} edges`.replace(/(centre|middle) edges/, "$1s"), d, () => align(edge));
    button.disabled = chosen.filter((each) => each.spots.length).length < (axis ? 3 : 1);
    return button;
  });
  return make(
    "header",
    "",
    make(
      "div",
      "title",
      alone && glyph(TYPES[element.type]),
      name,
      iconButton("Bring forward", GLYPHS.forward, () => reorder(1)),
      iconButton("Send backward", GLYPHS.backward, () => reorder(-1)),
      iconButton("Duplicate", GLYPHS.duplicate, duplicate),
      iconButton(hidden ? "Show" : "Hide", GLYPHS[hidden ? "hidden" : "shown"], () => toggleHidden()),
      iconButton("Delete", GLYPHS.remove, remove),
    ),
    alone && whereabouts(element),
    make("div", { class: "alignment", role: "group", "aria-label": "Align" }, alignment),
    chosen.flatMap((each) => each.problems).map((found) => diagnostic(found)),
  );
}

function whereabouts(element) {
  const { holder, spots, hidden } = element;
  const link = (words, onclick) => make("button", { type: "button", class: "link", onclick }, words);
  const state = hidden ? "Hidden. " : spots.length > 1 ? `Drawn ${counted(spots.length, "time")}. ` : !spots.length && "Not drawn on this one. ";
  const within = holder && [`In the ${holder.type} `, link(holder.label, () => select([named(holder.name)])), " · ", link("take it out", () => takeOut(named(element.name)))];
  return (state || within) && make("p", "muted", state, within);
}

function templateSections(next) {
  const { keys, target, size, scale } = session.plan;
  const row = (key, control) => {
    const commit = (value, merge) => settled(setKeys(null, () => ({ [key]: value }), merge && key));
    return keep(next, `template ${key}`, [keys[key], stock.colours, target], () => field({ key, control }, keys[key], commit));
  };
  const slotRow = (key) => {
    const commit = (changes) => settled(setKeys(null, () => changes));
    return keep(next, `slot ${key}`, [keys[key], session.plan.bindings, target], () => slotField(key, keys[key], commit));
  };
  const { slots, plain, worked } = sortedVariables(session.plan);
  const about = () =>
    make(
      "header",
      "",
      make("div", "title", make("h2", "", `Template: ${target.template.replace("bundled:", "")}`)),
      make("p", "muted", `${rounded(size.width)} × ${rounded(size.height)} mm`, Math.abs(scale - 1) > 0.001 && `, with lengths at ${Math.round(scale * 100)}%`),
      make("p", "muted", "Click anything on the picture to change it. A change applies to all that use this template."),
      !view.edit.startsWith("deck:") && make("p", "muted", "Its own words and its size are in game.toml."),
    );
  return [
    keep(next, "about", [target, size], about),
    section(next, "What goes where", slots.map(slotRow)),
    section(next, "Look", [row("background", "paint"), ...plain.map((key) => row(key, controlFor(keys[key])))]),
    section(next, "Worked out", worked.map((key) => row(key, "line"))),
  ];
}

/** Draws it again. A control that is replaced hands the focus to its successor. With `afresh`, all are replaced. */
export function showPanel(afresh) {
  if (!session.plan || !stock.controls) return fill(panel);
  const [chosen, next, focused] = [selected(), new Map(), document.activeElement];
  const label = panel.contains(focused) && focused.getAttribute("aria-label");
  if (afresh) for (const [key, old] of kept) if (!key.startsWith("section")) old.signature = null;
  const facts = chosen.map(({ name, id, hidden, problems, parent, spots, bundled }) => [name, id, hidden, problems, parent, spots.length, bundled]);
  const parts = chosen.length ? [keep(next, "heading", facts, () => heading(chosen)), ...elementSections(next, chosen)] : templateSections(next);
  arrange(panel, parts.filter(Boolean));
  kept = next;
  if (label && document.activeElement !== focused) {
    const successor = [...panel.querySelectorAll("[aria-label]")].find((control) => control.getAttribute("aria-label") === label);
    (successor ?? panel.closest(".editor").querySelector(".viewport")).focus({ preventScroll: true });
  }
  return panel;
}

onSession((what) => {
  if (what !== "outlines") showPanel();
  if (what === "selection") panel.parentElement.scrollTop = 0;
});
