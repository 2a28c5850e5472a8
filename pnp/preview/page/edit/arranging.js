/** Saving where elements lie: moves, new sizes and turns, nudges and alignment. */

import { counted } from "../dom.js";
import { undo } from "./client.js";
import { shifted } from "./drags.js";
import { isFormula } from "./formulas.js";
import { NO_CHANGE, boundsOf, changed, isNothing, isUpright, sum } from "./geometry.js";
import { listed, notify } from "./notice.js";
import { axisOf, keysAt, keysFor } from "./placing.js";
import { inTurn, load, named, outermost, save, selected, session, spotsOf } from "./session.js";

const SIDES = { x: "width", y: "height" };
const ALIGNMENTS = { left: ["x", 0], centre: ["x", 0.5], right: ["x", 1], top: ["y", 0], middle: ["y", 0.5], bottom: ["y", 1] };

export const stackOf = (element) => (element.holder?.type === "stack" ? element.holder : null);
export const described = (elements) => (elements.length === 1 ? elements[0].label : counted(elements.length, "element"));

/** What moves when these are moved: a member of a stack has no place of its own, so its stack goes. */
export function moversOf(elements) {
  const mover = (element) => (stackOf(element) ? mover(element.holder) : element);
  return outermost([...new Set(elements.filter((element) => element.spots.length).map(mover))]);
}

/** Takes back the last step and then does something else, for a notice that offers another reading of a drag. */
function instead(other) {
  return () =>
    inTurn(async () => {
      await undo();
      await load();
      other();
    });
}

/**
 * Saves changes to boxes, by the elements' names. An expression is kept and added to, and a notice says so. Where that
 * cannot be done nothing is saved until the designer agrees. `plain` writes numbers in place of expressions.
 */
export function reshape(changes, options = {}) {
  const { merge, plain, agreed, begun, done } = options;
  return save(() => {
    begun?.();
    const pairs = [...changes].map(([name, change]) => [named(name), change]).filter(([element, change]) => element?.spots.length && !isNothing(change));
    const absent = selected().filter((element) => !element.spots.length);
    const left = absent.length && `${described(absent)} cannot be moved from here. Open one that shows ${absent.length > 1 ? "them" : "it"}, or type in the panel.`;
    if (!pairs.length) return left ? notify(left) : null;
    const edits = pairs.map(([element, change]) => ({ element, keys: keysFor(element, change, session.plan, stackOf(element)) }));
    const those = (list) => edits.flatMap(({ element, keys }) => [...new Set(keys[list])].map((key) => (edits.length > 1 ? `${key} of ${element.label}` : key)));
    const again = (more) => () => reshape(changes, { merge, ...more });
    if (those("replaced").length && !plain && !agreed) return askToReplace(those("replaced"), again({ agreed: true }));
    const [, first] = pairs[0];
    const verb = options.verb ?? (first.rotate ? "Rotate" : first.width || first.height ? "Resize" : "Move");
    const operations = edits.map(({ element, keys }) => ({ op: "set", element: element.ref, keys: plain ? keys.plain : keys.set }));
    const remarks = [left, !plain && keptRemark(those("adjusted")), ...edits.map(({ keys }) => keys.remark)].filter(Boolean);
    const repeats = pairs.some(([element]) => "for_each" in element.keys); // One number would pile them up.
    const actions = those("adjusted").length && !plain && !merge && !repeats ? { "Use plain numbers": instead(again({ plain: true })) } : {};
    const tell = () => {
      if (done) return done(remarks);
      const [{ name, spots }] = pairs[0];
      if (pairs.length === 1 && needsBleed(named(name), spots[0])) {
        remarks.push("It reaches the cut, where a knife that drifts would show an edge.");
        actions["Run it into the bleed"] = () => save(() => ({ operations: [{ op: "set", element: named(name).ref, keys: { bleed: true } }], label: "Set bleed" }));
      }
      return remarks.length && notify([...new Set(remarks)].join(" "), { actions });
    };
    return { operations, label: `${verb} ${described(pairs.map(([element]) => element))}`, merge, done: tell };
  }, changes);
}

/** Whether a panel or a picture has just come to end on the cut, or a little past it. `before` is where it lay. */
function needsBleed(element, before) {
  if (!element?.spots.length || element.spots[0].hollow || "bleed" in element.keys) return false;
  const { width, height } = session.plan.size;
  const onCut = ({ box }) => [box.x, box.y, width - box.x - box.width, height - box.y - box.height].some((inset) => inset < 0.01 && inset > -3);
  return ["rect", "image", "group", "stack"].includes(element.type) && isUpright(element.spots[0]) && onCut(element.spots[0]) && !onCut(before);
}

function keptRemark(keys) {
  if (keys.length > 3) return "Expressions are kept, with the distance added to each.";
  return keys.length && `The expression${keys.length > 1 ? "s" : ""} for ${listed(keys)} ${keys.length > 1 ? "are" : "is"} kept, with the change added.`;
}

function askToReplace(keys, agree) {
  const text = `Nothing is changed yet: ${listed(keys)} ${keys.length > 1 ? "are expressions" : "is an expression"} that this would replace.`;
  notify(text, { tone: "warning", actions: { "Replace with numbers": agree } });
  return null;
}

/** Moves what is selected by a distance on the face. */
export function moveSelection(distance) {
  const [chosen, movers] = [selected(), moversOf(selected())];
  const changes = new Map(movers.map((element) => [element.name, shifted(element, distance)]));
  if (chosen.length > 1 || !movers.length || movers[0] === chosen[0]) return reshape(changes);
  const [member] = chosen;
  const alone = instead(() => reparent(member.name, { parent: movers[0].holder?.name, distance, agreed: true }));
  const text = `${member.label} is placed by the stack ${movers[0].label}, so the whole stack moved.`;
  return reshape(changes, { done: (remarks) => notify([text, ...remarks].join(" "), { actions: { [`Move only ${member.label}`]: alone } }) });
}

/** The nudges that wait for their turn, which further ones join. */
let waiting = null;

/** Moves what is selected by some of the template's lengths, or with `growing` moves its right and bottom edges. */
export function nudge(across, down, growing) {
  const elements = growing ? selected().filter((element) => element.spots.length) : moversOf(selected());
  const [x, y] = [across * session.plan.scale, down * session.plan.scale];
  const merge = `${growing ? "grow" : "nudge"} ${elements.map((element) => element.name)}`;
  const fresh = waiting?.merge !== merge;
  const run = fresh ? (waiting = { merge, changes: new Map() }) : waiting;
  for (const element of elements) {
    const { width, height } = spotsOf(element)[0].box;
    const change = growing ? { width: Math.max(x, -width), height: Math.max(y, -height) } : shifted(element, { x, y });
    run.changes.set(element.name, sum(run.changes.get(element.name) ?? NO_CHANGE, change));
  }
  if (fresh) reshape(run.changes, { merge, begun: () => waiting === run && (waiting = null) });
}

/** Several elements line up with each other, and one with its group, or with the face inside the safe zone. */
export function align(edge) {
  const [axis, share] = ALIGNMENTS[edge];
  const chosen = selected().filter((element) => element.spots.length);
  const free = (element) => (stackOf(element) && axisOf(element.holder).at === axis ? free(element.holder) : element);
  const elements = outermost([...new Set(chosen.map(free))]);
  if (!elements.length) return;
  const { size, safe } = session.plan;
  const face = { x: safe, y: safe, width: size.width - 2 * safe, height: size.height - 2 * safe };
  const round = elements.length > 1 ? elements : elements[0].holder && [elements[0].holder];
  const stop = (box) => box[axis] + box[SIDES[axis]] * share;
  const goal = stop(round ? boundsOf(round.flatMap(spotsOf)) : face);
  const move = (element) => shifted(element, { x: 0, y: 0, [axis]: goal - stop(boundsOf(spotsOf(element))) });
  reshape(new Map(elements.map((element) => [element.name, move(element)])), { verb: "Align" });
}

/** Evens out the gaps between three or more elements along "x" or "y". The outer two stay. */
export function spread(axis) {
  const boxes = moversOf(selected()).map((element) => ({ element, ...boundsOf(spotsOf(element)) })).sort((one, other) => one[axis] - other[axis]);
  if (boxes.length < 3) return;
  const side = SIDES[axis];
  const room = boxes.at(-1)[axis] + boxes.at(-1)[side] - boxes[0][axis];
  const gap = (room - boxes.reduce((total, box) => total + box[side], 0)) / (boxes.length - 1);
  const changes = new Map();
  let at = boxes[0][axis];
  for (const box of boxes) {
    changes.set(box.element.name, shifted(box.element, { x: 0, y: 0, [axis]: at - box[axis] }));
    at += box[side] + gap;
  }
  reshape(changes, { verb: "Space" });
}

/**
 * Puts an element in the group or stack `parent`, or with none on the face, under its new sibling `before`. All three
 * are names. Outside a stack it stays where it is seen, or goes by `distance`.
 */
export function reparent(name, options) {
  const { parent, before, distance = { x: 0, y: 0 }, agreed } = options;
  return save(() => {
    const [element, holder] = [named(name), named(parent)];
    if (!element) return null;
    const move = { op: "move", element: element.ref, before: named(before)?.ref ?? null };
    if ((holder ?? null) === element.holder) return { operations: [move], label: `Reorder ${element.label}` };
    const keys = keysIn(holder, element, distance);
    const lost = Object.keys(keys).filter((key) => isFormula(element.keys[key]?.value));
    if (lost.length && !agreed) return askToReplace(lost, () => reparent(name, { ...options, agreed: true }));
    const done = () => lost.length && notify(`Numbers now stand for the expressions in ${listed(lost)}.`);
    const operations = [{ ...move, parent: holder?.ref ?? null }, { op: "set", element: element.ref, keys }];
    return { operations, label: `Move ${element.label} to ${holder?.label ?? "the face"}`, done };
  });
}

function keysIn(holder, element, distance) {
  const { size, scale } = session.plan;
  if (!element.spots.length || (holder && !holder.spots.length)) return {};
  const bounds = boundsOf([changed(element.spots[0], distance)]);
  const { width, height } = element.spots[0].box;
  const box = { x: bounds.x + (bounds.width - width) / 2, y: bounds.y + (bounds.height - height) / 2, width, height };
  const keys = { ...keysAt(box, holder?.spots[0].box ?? { x: 0, y: 0, ...size }, scale), right: null, bottom: null };
  if (holder?.type !== "stack") return keys;
  const flows = ["text", "stack"].includes(element.type);
  return { ...keys, left: null, top: null, ...(flows && { width: null, height: null }) };
}
