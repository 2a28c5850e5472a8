/**
 * Turns a change to an element's box into changes to its keys. Each key keeps its kind: an element that is placed from
 * the right stays so, a length keeps its unit, and an expression has the distance added to it.
 */

import { bodyOf, bracketed, holdsFormula, inUnitOf, isFormula, lengthOf, plus, rounded } from "./formulas.js";

const AXES = [
  { at: "x", near: "left", far: "right", length: "width" },
  { at: "y", near: "top", far: "bottom", length: "height" },
];
const SAME = 0.004;

/** New values for some keys of one element. */
class Keys {
  set = {};
  /** Expressions that were added to. */
  adjusted = [];
  /** Expressions that cannot be added to, and that `set` would replace with plain numbers. */
  replaced = [];
  /** `set`, with plain numbers for the expressions that were added to. */
  plain = {};
  /** What else the designer should know. */
  remark = "";

  constructor(element) {
    this.keys = element.keys;
  }

  has(key) {
    return key in this.keys;
  }

  put(key, value, plain = value) {
    [this.set[key], this.plain[key]] = [value, plain];
  }

  /** `now` is what the key comes to on this card. */
  add(key, amount, now) {
    const { value, result } = this.keys[key] ?? { value: now };
    if (Math.abs(amount) < SAME) return;
    if (!isFormula(value)) return this.put(key, inUnitOf(value, lengthOf(value) + amount));
    const addable = bodyOf(value) && typeof result !== "string";
    (addable ? this.adjusted : this.replaced).push(key);
    this.put(key, addable ? plus(value, amount) : rounded(now + amount), rounded(now + amount));
  }
}

/**
 * The keys that give `element` a change in millimetres, on the face of a plan. `stack` is the stack that holds it, if
 * one does.
 */
export function keysFor(element, change, { scale, target }, stack) {
  const [keys, spot] = [new Keys(element), element.spots[0]];
  for (const axis of AXES) {
    const span = {
      start: (spot.box[axis.at] - spot.frame[axis.at]) / scale,
      length: spot.box[axis.length] / scale,
      whole: spot.frame[axis.length] / scale,
      frame: frameOf(element, axis.length, spot.frame[axis.length] / scale),
      varies: target.keys.at(-1) === "sides", // The sides of a box share a template, and differ in length.
      moved: change[axis.at] / scale,
      grown: change[axis.length] / scale,
    };
    if (stack && axis === axisOf(stack)) alongStack(keys, axis, span);
    else if (element.type === "stack" && axis.at === "y" && hugs(keys) && !stack) hugging(keys, span);
    else between(keys, axis, span);
  }
  const low = Object.keys(element.keys.low?.value ?? {});
  if (low.some((key) => key in keys.set)) keys.remark = "Its keys for low ink place it too, and are left as they were.";
  keys.add("rotate", change.rotate, spot.rotate);
  if (Math.abs(change.width) + Math.abs(change.height) > SAME) stretchDrawing(keys, element, change, scale);
  return keys;
}

/** The keys that put an element at `box` within `frame`, whatever placed it before. */
export function keysAt(box, frame, scale) {
  const lengths = { left: box.x - frame.x, top: box.y - frame.y, width: box.width, height: box.height };
  return Object.fromEntries(Object.entries(lengths).map(([key, length]) => [key, rounded(length / scale)]));
}

export function axisOf(stack) {
  const direction = stack.keys.direction;
  return AXES[(direction?.result ?? direction?.value) === "row" ? 0 : 1];
}

function between(keys, { near, far, length }, span) {
  const end = span.whole - span.start - span.length;
  if (!keys.has(length)) {
    keys.add(near, span.moved, span.start);
    keys.add(far, -span.moved - span.grown, end);
    return;
  }
  keys.add(length, span.grown, span.length);
  if (keys.has(near)) keys.add(near, span.moved, span.start);
  else if (keys.has(far)) keys.add(far, -span.moved - span.grown, end);
  else if (Math.abs(span.moved + span.grown / 2) > SAME) offCentre(keys, { near, length }, span);
}

/** An element that was centred. Where its length or its frame's may vary, it keeps its distance from the centre. */
function offCentre(keys, { near, length }, span) {
  const [start, own] = [span.start + span.moved, keys.set[length] ?? keys.keys[length].value];
  const body = typeof keys.keys[length].result === "number" && bodyOf(own);
  if (body ? bracketed(body) === span.frame : !span.varies) return keys.put(near, inUnitOf(own, start), rounded(start));
  const centred = `{{ (${span.frame} - ${body ? bracketed(body) : rounded(span.length + span.grown)}) / 2 }}`;
  return keys.put(near, plus(centred, span.moved + span.grown / 2), rounded(start));
}

/** The length of what holds an element, for an expression: the face's by its name, and a group's as it is written. */
function frameOf({ holder }, length, whole) {
  const entry = holder?.keys[length];
  return !holder ? length : typeof entry?.result === "number" && bodyOf(entry.value) ? bracketed(bodyOf(entry.value)) : rounded(whole);
}

/** Along its stack, a member has a length and no place. */
function alongStack(keys, { length }, span) {
  if (Math.abs(span.grown) < SAME) return;
  if (!keys.has(length)) keys.remark = `Its ${length} is fixed now. Clear it to let the stack decide again.`;
  keys.add(length, span.grown, span.length);
  if (keys.has("grow") && keys.keys.grow.value !== 0) {
    if (isFormula(keys.keys.grow.value)) keys.replaced.push("grow");
    keys.put("grow", 0);
    if (keys.has(length)) keys.put(length, rounded(span.length + span.grown));
    if (isFormula(keys.keys[length]?.value)) keys.replaced.push(length);
  }
}

const hugs = (keys) => !keys.has("height") && (keys.has("top") !== keys.has("bottom") || keys.has("max_height"));

/** A stack that is as tall as its members need. It goes on being so, unless it is resized. */
function hugging(keys, span) {
  const end = span.whole - span.start - span.length;
  const middle = keys.has("top") === keys.has("bottom");
  const now = (key) => keys.keys[key]?.result ?? 0;
  if (Math.abs(span.grown) < SAME) {
    if (middle || keys.has("top")) keys.add("top", span.moved, middle ? now("top") : span.start);
    if (middle || keys.has("bottom")) keys.add("bottom", -span.moved, middle ? now("bottom") : end);
    return;
  }
  keys.remark = "Its height is fixed now. Clear it to let the stack follow its members again.";
  keys.put("height", rounded(span.length + span.grown));
  if (middle) {
    keys.replaced.push(...["top", "bottom"].filter((key) => isFormula(keys.keys[key]?.value)));
    keys.put("top", rounded(span.start + span.moved));
    if (keys.has("bottom")) keys.put("bottom", null);
  } else if (keys.has("top")) keys.add("top", span.moved, span.start);
  else keys.add("bottom", -span.moved - span.grown, end);
}

/** Points and path data are lengths from the top left of the box, so they must follow it when it is resized. */
function stretchDrawing(keys, element, change, scale) {
  const { width, height } = element.spots[0].box;
  const points = keys.keys.points?.value;
  if (element.type === "path" && !keys.has("view_box") && width && height) {
    keys.put("view_box", [rounded(width / scale), rounded(height / scale)]);
  } else if (holdsFormula(points)) {
    keys.remark = "Its points are an expression, so they keep their size.";
  } else if (Array.isArray(points)) {
    const growth = [1 + (change.width / width || 0), 1 + (change.height / height || 0)].map((by) => (Number.isFinite(by) ? by : 1));
    const stretched = (value, at) => (Array.isArray(value) ? value.map(stretched) : inUnitOf(value, lengthOf(value) * growth[at % 2]));
    keys.put("points", points.map(stretched));
  }
}
