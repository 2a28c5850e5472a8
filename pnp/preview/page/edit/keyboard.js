/** The editor's keys, and the sheet that lists them. */

import { isTyping, make } from "../dom.js";
import { step } from "../store.js";
import { nudge } from "./arranging.js";
import { cancelDrag, viewport } from "./canvas.js";
import { duplicate, redo, remove, reorder, toggleHidden, undo } from "./commands.js";
import { dismiss } from "./notice.js";
import { select, selected, session, showChanges } from "./session.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const CTRL = /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘" : "Ctrl";

const SHEET = [
  ["Select another as well", "Shift + click"],
  ["Select what lies beneath", "Alt + click"],
  ["Next or previous layer", ". or ,"],
  ["Select all, or nothing", `${CTRL} + A, Esc`],
  ["Edit the selection's keys", "Enter"],
  ["Edit a text's words", "Double-click"],
  ["Nudge by 0.5 mm", "Arrows"],
  ["… by 5 mm, or by 0.1 mm", "Shift or Alt + arrows"],
  ["Resize", `${CTRL} + arrows`],
  ["Drag straight, or keep the shape", "Shift + drag"],
  ["Resize about the centre", "Alt + drag"],
  ["Drag without snapping", `${CTRL} + drag`],
  ["Bring forward, send backward", "] or ["],
  ["… all the way", "} or {"],
  ["Duplicate", `${CTRL} + D`],
  ["Hide or show", "H"],
  ["Delete", "Delete"],
  ["Undo, redo", `${CTRL} + Z, ${CTRL} + Shift + Z`],
  ["Next or previous card", "Page Down, Page Up"],
  ["Zoom, fit, true size", "+ or −, 0, 1"],
  ["Pan", "Space + drag"],
];

export const keySheet = () => make("dl", "key-sheet", SHEET.map(([what, keys]) => [make("dt", "", what), make("dd", "", make("kbd", "", keys))]));

function cycle(by) {
  const order = session.plan.drawn.filter((element) => element.spots.length);
  const at = order.indexOf(selected()[0]);
  select([order.at(at < 0 ? Math.min(by, 0) : (at + by) % order.length)]);
}

function arrow(event) {
  const size = event.shiftKey ? 5 : event.altKey ? 0.1 : 0.5;
  nudge(...ARROWS[event.key].map((way) => way * size), event.ctrlKey || event.metaKey);
  showChanges(null);
}

/** A field has its own undo for as long as it holds typing that is not saved. */
const isUnsaved = (event) => isTyping(event) && "defaultValue" in event.target && event.target.value !== event.target.defaultValue;

/** What a key does, or undefined. `more` has the actions that belong to the editor's frame: `inspect` and `help`. */
function actionFor(event, more) {
  const [key, held] = [event.key.length === 1 ? event.key.toLowerCase() : event.key, (event.ctrlKey || event.metaKey) && !event.altKey];
  if (held && "zy".includes(key)) return isUnsaved(event) ? undefined : key === "y" || event.shiftKey ? redo : undo;
  if (isTyping(event)) return undefined;
  const anywhere = held ? {} : { PageDown: () => step(1), PageUp: () => step(-1), "?": more.help };
  if (anywhere[key] || !session.plan) return anywhere[key];
  const any = selected().length > 0;
  if (key in ARROWS) return any && !event.target.closest('[role="tablist"]') ? () => arrow(event) : undefined;
  if (held) return { a: () => select(session.plan.top.filter((element) => element.spots.length)), d: any && duplicate }[key];
  const escape = () => cancelDrag() || (dismiss(), select([]));
  const onSelection = {
    Delete: remove,
    Backspace: remove,
    h: () => toggleHidden(),
    "]": () => reorder(1),
    "[": () => reorder(-1),
    "}": () => reorder(Infinity),
    "{": () => reorder(-Infinity),
    Enter: !event.target.closest("button, a, summary, input") && more.inspect,
  };
  return { Escape: escape, ".": () => cycle(-1), ",": () => cycle(1), ...(any && onSelection) }[key];
}

export function pressed(event, more) {
  if (event.defaultPrevented || event.target.closest?.("dialog")) return;
  const action = actionFor(event, more);
  if (action) {
    event.preventDefault();
    action();
  } else if (!isTyping(event)) viewport.zoomByKey(event);
}
