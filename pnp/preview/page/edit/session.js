/**
 * What the editor is working on: the plan of the open face, what is selected, and the edits that are on their way.
 * `pnp/preview/canvas/plan.py` describes the plan.
 */

import { refresh } from "../store.js";
import { view } from "../view.js";
import { Refusal, ask, edit, undo } from "./client.js";
import { NO_CHANGE, boxFrom, changed, sum } from "./geometry.js";
import { notify } from "./notice.js";

const SEVERITIES = ["error", "warning", "note"];

/** `plan` is null for a face that no template draws. `selection` holds the names of elements. */
export const session = { plan: null, selection: [] };

const listeners = [];
/** Maps from an element's name to a change that the plan does not show yet: those being saved, and a drag's. */
const unsaved = new Set();
let dragged = null;
let queue = Promise.resolve();
let opened = "";

/** Calls `listener` with what changed: "plan", "selection", or "outlines" alone. */
export function onSession(listener) {
  listeners.push(listener);
}

function tell(what) {
  for (const listener of listeners) listener(what);
}

export const named = (name) => session.plan?.elements.find((element) => element.name === name);
export const selected = () => session.selection.map(named).filter(Boolean);
export const isWithin = (element, outer) => element === outer || (Boolean(element.holder) && isWithin(element.holder, outer));

/** Of some elements, those that no other of them holds. */
export const outermost = (elements) => elements.filter((element) => !elements.some((other) => other !== element && isWithin(element, other)));

export function select(elements) {
  const names = [...new Set(elements.filter(Boolean).map((element) => element.name))];
  if (String(names) === String(session.selection)) return;
  session.selection = names;
  tell("selection");
}

export function toggle(element) {
  const others = selected().filter((other) => other.name !== element.name);
  select(session.selection.includes(element.name) ? others : [...others, element]);
}

/** An element's spots as they will be once every change so far is saved. */
export function spotsOf(element) {
  const changes = [...unsaved, dragged].map((map) => map?.get(element.name)).filter(Boolean);
  return changes.length ? element.spots.map((spot) => changed(spot, changes.reduce(sum, NO_CHANGE))) : element.spots;
}

/** Shows the changes of a drag that is under way, or with null ends that. */
export function showChanges(changes) {
  dragged = changes;
  tell("outlines");
}

/** Runs `work` once all that was asked for earlier is done, so that it sees the plan which that left. */
export function inTurn(work) {
  const done = queue.then(work).catch(refused);
  queue = done;
  return done;
}

function refused(error) {
  if (!(error instanceof Refusal)) return reportError(error);
  return notify(error.words, { tone: "error" });
}

/**
 * Saves one step to undo, and resolves to true if it did. `describe()` runs in its turn, and returns null or
 * `{operations, label, merge, done}`. `changes` show as outlines until then. What the step creates is selected, and
 * `done(saved)` is called last. A step after which the face cannot be drawn is taken back.
 */
export function save(describe, changes = new Map()) {
  unsaved.add(changes);
  tell("outlines");
  return inTurn(async () => {
    try {
      if (session.plan?.broken.length) throw new Refusal({ message: "nothing can be changed until the game's error is mended" });
      const step = session.plan && describe();
      if (!step?.operations.length) return false;
      const { target, revision } = session.plan;
      const saved = await edit(step.operations, { target, revision, label: step.label, merge: step.merge });
      refresh();
      await load(() => unsaved.delete(changes));
      if (saved.files.length) await takeBackIfBroken();
      if (saved.created.length) select(outermost(saved.created.map((id) => named(`=${id}`)).filter(Boolean)));
      step.done?.(saved);
      return true;
    } finally {
      if (unsaved.delete(changes)) tell("outlines");
    }
  });
}

async function takeBackIfBroken() {
  const [error] = session.plan?.broken ?? [];
  if (!error) return;
  await undo();
  await load();
  throw new Refusal({ ...error, message: `not changed: ${error.message}` });
}

/** Brings the plan up to date with the view and with a `revision` of the game. */
export function follow(revision) {
  return inTurn(() => (faceQuery() === opened && revision <= session.plan?.revision ? null : load()));
}

export const faceQuery = () => String(new URLSearchParams({ item: view.edit, side: view.side }));

/** Asks for the plan at once. Only work that has its turn may call it. */
export async function load(arrived) {
  const query = faceQuery();
  const answer = view.edit ? await ask(`/edit/face?${query}`) : null;
  const [chosen, before] = [selected(), session.plan]; // Only now, as the selection may have changed meanwhile.
  const plan = answer?.plan ? prepared(answer.plan) : null;
  const same = query === opened || JSON.stringify(plan?.target) === JSON.stringify(before?.target);
  [opened, session.plan] = [query, plan];
  session.selection = plan && same ? chosen.map((element) => successor(element, plan)).filter(Boolean) : [];
  arrived?.();
  tell("plan");
}

/** The name in a new plan of an element of the last. One with no id may have moved, or been given an id. */
function successor(element, plan) {
  if (element.id !== null) return plan.elements.find((other) => other.id === element.id)?.name;
  const written = ({ type, keys }) => JSON.stringify([type, Object.entries(keys).map(([key, { value }]) => [key, value])]);
  const there = plan.elements[element.index];
  const alike = [there, ...plan.elements].find((other) => other && written(other) === written(element));
  return (alike ?? (there?.type === element.type ? there : null))?.name;
}

/** Adds to each element its `name`, `ref`, `label`, `holder`, `members`, `cutout` and `severity`; and the order `drawn`. */
function prepared(plan) {
  const byId = new Map(plan.elements.map((element) => [element.id, element]));
  for (const element of plan.elements) {
    const { id, index, type, parent, problems } = element;
    Object.assign(element, { name: id === null ? `#${index}` : `=${id}`, ref: id ?? index, label: id ?? `${type} ${index + 1}` });
    element.holder = parent === null ? null : byId.get(parent);
    element.cutout = plan.cutouts.find((cutout) => cutout.element === index);
    element.members = plan.elements.filter((other) => id !== null && other.parent === id);
    element.severity = SEVERITIES.find((severity) => problems.some((found) => found.severity === severity));
    element.spots = element.spots.map((spot) => ({ ...spot, box: boxFrom(spot.box), frame: boxFrom(spot.frame), outer: new DOMMatrix(spot.outer) }));
  }
  const inOrder = (element) => [element, ...element.members.flatMap(inOrder)];
  const top = plan.elements.filter((element) => !element.holder);
  return { ...plan, size: { width: plan.size[0], height: plan.size[1] }, top, drawn: top.flatMap(inOrder) };
}
