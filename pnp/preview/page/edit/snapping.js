/** Draws a moving box to the face's edges, its centre and its safe zone, and to the edges and centres of other elements. */

import { boundsOf } from "./geometry.js";

const SIDES = { x: "width", y: "height" };

const stopsOf = (box, axis) => [0, 0.5, 1].map((share) => box[axis] + box[SIDES[axis]] * share);

/** The lines to snap to, by axis, each `{at, name}`. The face's own come first, and so win a tie. */
export function snapLines(plan, others) {
  const lines = { x: [], y: [] };
  for (const axis of ["x", "y"]) {
    const whole = plan.size[SIDES[axis]];
    const own = [[whole / 2, "centre"], [0, "edge"], [whole, "edge"]];
    if (plan.safe) own.push([plan.safe, "safe zone"], [whole - plan.safe, "safe zone"]);
    lines[axis] = own.map(([at, name]) => ({ at, name }));
    for (const element of others) {
      const spots = element.spots.filter((spot) => !spot.empty);
      if (spots.length) lines[axis].push(...stopsOf(boundsOf(spots), axis).map((at) => ({ at, name: element.label })));
    }
  }
  return lines;
}

/**
 * The nearest line within `reach` of a box along one axis, with `by`, how far the box must go to meet it; or null.
 * `which` are the stops that may snap: 0 for the start, 1 for the centre, 2 for the end.
 */
export function snapped(lines, box, axis, reach, which = [1, 0, 2]) {
  const stops = stopsOf(box, axis);
  let best = null;
  for (const line of lines[axis]) {
    for (const stop of which) {
      const by = line.at - stops[stop];
      if (Math.abs(by) < (best ? Math.abs(best.by) - 0.001 : reach)) best = { ...line, axis, by };
    }
  }
  return best;
}
