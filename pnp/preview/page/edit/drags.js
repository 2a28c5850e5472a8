/**
 * The three drags of an element. Each is a function from the pointer's present point and its event to what should show:
 * `changes`, a Map from an element's name to its change; the snap `lines` that it has met; and a `caption`.
 */

import { rounded } from "./formulas.js";
import { NO_CHANGE, boundsOf, centreOf, changed, isUpright, matrixOf, resized, through } from "./geometry.js";
import { isWithin, session, spotsOf } from "./session.js";
import { snapLines, snapped } from "./snapping.js";

const REACH = 6; // Pixels within which a line snaps.
const SQUARE = ["icon", "qr", "sigil"];

/** Millimetres to the nearest tenth of the template's lengths, so that tidy numbers stay tidy. */
const step = (length) => rounded(length / session.plan.scale, 1) * session.plan.scale;
const inLengths = (length) => rounded(length / session.plan.scale, 1);
const snaps = (event) => !event.ctrlKey && !event.metaKey;
const named = (lines) => [...new Set(lines.map((line) => line.name))].map((name) => ` · ${name}`).join("");

function linesFor(elements) {
  const still = session.plan.elements.filter((other) => !elements.some((element) => isWithin(other, element)));
  return snapLines(session.plan, still);
}

/** The change that moves an element by a distance on the face, however its groups are turned. */
export const shifted = (element, distance) => ({ ...NO_CHANGE, ...through(element.spots[0].outer.inverse(), distance) });

/** Shift keeps to one axis, and Ctrl turns snapping off. */
export function moveDrag(elements, from, viewport) {
  const [bounds, all] = [boundsOf(elements.flatMap(spotsOf)), linesFor(elements)];
  return (to, event) => {
    const pull = { x: to.x - from.x, y: to.y - from.y };
    const axes = event.shiftKey ? [Math.abs(pull.x) > Math.abs(pull.y) ? "x" : "y"] : ["x", "y"];
    const [distance, lines] = [{ x: 0, y: 0 }, []];
    // A hand that drags straight across wavers by a pixel or two.
    for (const axis of axes.filter((axis) => !snaps(event) || Math.abs(pull[axis]) * viewport.scale > 2)) {
      const line = snaps(event) && snapped(all, { ...bounds, [axis]: bounds[axis] + pull[axis] }, axis, REACH / viewport.scale);
      distance[axis] = line ? pull[axis] + line.by : step(pull[axis]);
      if (line) lines.push(line);
    }
    const box = { ...bounds, x: bounds.x + distance.x, y: bounds.y + distance.y };
    const changes = new Map(elements.map((element) => [element.name, shifted(element, distance)]));
    return { changes, lines, distance, caption: { text: `${inLengths(box.x)}, ${inLengths(box.y)} mm${named(lines)}`, box } };
  };
}

/** Shift keeps the proportions, as the corners of an icon do without it, and Alt keeps the centre. */
export function resizeDrag(element, handle, from, viewport) {
  const [[spot], all] = [spotsOf(element), linesFor([element])];
  const keepsShape = SQUARE.includes(element.type) && handle.every(Boolean);
  return (to, event) => {
    const pull = { x: to.x - from.x, y: to.y - from.y };
    const how = { even: event.shiftKey !== keepsShape, centred: event.altKey, step };
    const lines = [];
    if (snaps(event) && isUpright(spot) && !how.even) {
      const bounds = boundsOf([spot]);
      for (const [index, axis] of ["x", "y"].entries()) {
        const pulled = { ...bounds, [axis]: bounds[axis] + pull[axis] };
        const line = handle[index] && snapped(all, pulled, axis, REACH / viewport.scale, [handle[index] + 1]);
        pull[axis] = line ? pull[axis] + line.by : step(pull[axis]);
        if (line) lines.push(line);
      }
      how.step = (length) => length;
    }
    const change = resized(spot, handle, pull, how);
    const after = changed(spot, change);
    const text = `${inLengths(after.box.width)} × ${inLengths(after.box.height)} mm${named(lines)}`;
    return { changes: new Map([[element.name, change]]), lines, caption: { text, box: boundsOf([after]) } };
  };
}

/** In whole degrees, drawn to each eighth of a turn. Shift goes in steps of 15. */
export function turnDrag(element, from) {
  const [spot] = spotsOf(element);
  const centre = matrixOf(spot).transformPoint(centreOf(spot.box));
  const bearing = ({ x, y }) => (Math.atan2(y - centre.y, x - centre.x) * 180) / Math.PI;
  return (to, event) => {
    const free = ((spot.rotate + bearing(to) - bearing(from) + 3600 + 540) % 360) - 180;
    const nearest = (size) => Math.round(free / size) * size;
    const angle = event.shiftKey ? nearest(15) : snaps(event) && Math.abs(nearest(45) - free) < 3 ? nearest(45) : nearest(1);
    const change = { ...NO_CHANGE, rotate: angle - spot.rotate };
    return { changes: new Map([[element.name, change]]), caption: { text: `${angle || 0}°`, box: boundsOf([changed(spot, change)]) } };
  };
}
