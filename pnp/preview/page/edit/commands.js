/** What can be done to the selected elements, whether by a button, a menu or a key. */

import { view } from "../view.js";
import { described, reparent, stackOf } from "./arranging.js";
import { isDark } from "./canvas.js";
import * as client from "./client.js";
import { holdsFormula, rounded, typedAs } from "./formulas.js";
import { NO_CHANGE } from "./geometry.js";
import { notify } from "./notice.js";
import { keysFor } from "./placing.js";
import { inTurn, load, named, outermost, save, select, selected, session } from "./session.js";

const COPY_OFFSET = 2; // So that a copy can be seen.

/** For each type: a new element's width and height as shares of the face's shorter side, and its other keys. */
const NEW = {
  text: [0.62, 0.16, { text: "New text", size: 10, align: "centre", valign: "middle" }],
  image: [0.5, 0.5, {}],
  icon: [0.19, 0.19, { icon: "star" }],
  rect: [0.4, 0.25, { fill: "accent" }],
  ellipse: [0.25, 0.25, { fill: "accent" }],
  line: [0.6, 0, { stroke: "ink", stroke_width: 0.35 }],
  polygon: [0.25, 0.22, { fill: "accent" }],
  qr: [0.3, 0.3, { text: "https://example.com" }],
  group: [0.6, 0.4, { stroke: "ink" }],
  stack: [0.75, 0.4, { padding: 2, gap: 1, fill: "paper" }],
};

/** So that what is added can be seen. */
const [LINES, FILLS, INKS] = [{ stroke: "white" }, { fill: "highlight" }, { colour: "white" }];
const ON_DARK = { text: INKS, icon: INKS, rect: FILLS, ellipse: FILLS, polygon: FILLS, line: LINES, group: LINES };

/** Saves an operation for each of some elements, as they are when its turn comes. */
function forEach(elements, verb, operation, done) {
  const names = elements.map((element) => element.name);
  return save(() => {
    const found = names.map(named).filter(Boolean);
    return { operations: found.map(operation), label: `${verb} ${described(found)}`, done: () => done?.(found) };
  });
}

/** A new element on top, in the middle of the face or about the point `at`. It is selected once it is there. */
export function add(type, more = {}, { at, done } = {}) {
  return save(() => {
    const { size, scale } = session.plan;
    const [across, down, own] = NEW[type];
    const [width, height] = [across, down].map((share) => Math.round((share * Math.min(size.width, size.height)) / scale));
    const { x, y } = at ?? { x: size.width / 2, y: size.height / 2 };
    const box = { left: rounded(x / scale - width / 2), top: rounded(y / scale - height / 2), width, height };
    const points = type === "polygon" && { points: [[width / 2, 0], [width, height], [0, height]] };
    const pale = isDark({ x: box.left * scale, y: box.top * scale, width: width * scale, height: height * scale }) && ON_DARK[type];
    const operations = [{ op: "add", keys: { type, ...box, ...own, ...pale, ...points, ...more } }];
    // A stack with nothing in it is not drawn.
    if (type === "stack") {
      operations[0].keys.id = unusedId("stack");
      operations.push({ op: "add", parent: operations[0].keys.id, keys: { type: "text", text: "New text" } });
    }
    return { operations, label: `Add ${type}`, done };
  });
}

function unusedId(word, number = 1) {
  const id = number > 1 ? `${word}-${number}` : word;
  return session.plan.elements.some((element) => element.id === id) ? unusedId(word, number + 1) : id;
}

const valueOf = ({ keys }, key) => (key.startsWith("low.") ? keys.low?.value[key.slice(4)] : keys[key]?.value);

/**
 * Sets the keys that `keysOf(element)` gives on each of some elements; or with null for `elements`, on the template
 * itself. A null value takes a key out. Where an expression goes, a notice says what it was.
 */
export function setKeys(elements, keysOf, merge) {
  const names = elements?.map((element) => element.name);
  return save(() => {
    const owners = names ? names.map(named).filter(Boolean) : [session.plan];
    const operations = owners.map((owner) => ({ op: "set", element: owner.ref, keys: keysOf(owner) }));
    const changes = operations.flatMap(({ keys }, at) => Object.entries(keys).map(([key, value]) => ({ key, value, was: valueOf(owners[at], key) })));
    const lost = changes.find(({ was, value }) => holdsFormula(was) && !holdsFormula(value) && (names || value));
    const done = ({ files }) => {
      const stays = !files.length && changes.find(({ value, was }) => value === null && was !== null && was !== undefined);
      if (stays) throw new client.Refusal({ message: `this ${stays.key} is inherited, so it cannot be taken out`, hint: "give it another value" });
      if (lost) notify(`${lost.key} was the expression ${typedAs(lost.was)}`, { actions: { Undo: undo } });
    };
    return { operations, label: `Set ${changes[0]?.key}${names ? ` of ${described(owners)}` : ""}`, merge: merge || "", done };
  });
}

export function rename(element, id) {
  return forEach([element], "Rename", ({ ref }) => ({ op: "rename", element: ref, id }));
}

export function duplicate() {
  forEach(outermost(selected()), "Duplicate", (element) => {
    const offset = { ...NO_CHANGE, x: COPY_OFFSET * session.plan.scale, y: COPY_OFFSET * session.plan.scale };
    const keys = element.spots.length && !stackOf(element) && keysFor(element, offset, session.plan);
    return { op: "duplicate", element: element.ref, keys: keys && !keys.replaced.length ? keys.set : {} };
  });
}

export function remove() {
  const done = (gone) => {
    const kept = gone.filter((element) => element.id !== null && named(element.name));
    if (kept.length) notify(`${described(kept)} ${kept.length > 1 ? "come" : "comes"} from another template, and so stays in the layers, hidden.`);
  };
  const elements = outermost(selected());
  select([]);
  forEach(elements, "Delete", (element) => ({ op: "delete", element: element.ref }), done);
}

/** Hides them, or shows them if all are hidden. */
export function toggleHidden(elements = selected()) {
  const hidden = !elements.every((element) => element.hidden);
  forEach(elements, hidden ? "Hide" : "Show", (element) => ({ op: "hide", element: element.ref, hidden }));
}

export const siblingsOf = (element) => element.holder?.members ?? session.plan.top;

/** Moves the selection up the list of layers by one, or down by -1; or with Infinity, all the way. */
export function reorder(up) {
  const names = outermost(selected()).map((element) => element.name);
  save(() => {
    const elements = names.map(named).filter(Boolean).sort((one, other) => one.index - other.index);
    const operations = [...new Set(elements.map(siblingsOf))].flatMap((siblings) => {
      const by = stackOf(siblings[0]) ? -up : up;
      const [moving, others] = [true, false].map((wanted) => siblings.filter((element) => elements.includes(element) === wanted));
      const now = others.filter((other) => other.index < moving.at(by > 0 ? -1 : 0).index).length;
      const then = Math.max(0, Math.min(others.length, now + by));
      if (then === now && moving.length === 1) return [];
      return moving.map((element) => ({ op: "move", element: element.ref, before: others[then]?.ref ?? null }));
    });
    return { operations, label: `Reorder ${described(elements)}` };
  });
}

export function takeOut(element) {
  reparent(element.name, { parent: element.holder.holder?.name });
}

const travel = (way) => () => inTurn(async () => {
  const shown = () => JSON.stringify([session.plan?.keys, session.plan?.elements.map(({ id, keys }) => [id, keys])]);
  const [label, before] = [client.status[way], shown()];
  if (!label) return;
  await client[way]();
  await load();
  if (view.edit && shown() === before) notify(`${way === "undo" ? "Undone" : "Redone"}: ${label}`);
});

export const undo = travel("undo");
export const redo = travel("redo");
