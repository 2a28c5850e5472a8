/**
 * Boxes on a face, in millimetres. A box is `{x, y, width, height}`.
 * A spot is one time that an element is drawn: its `box`, its `rotate`, and `outer`, the turns of the groups round it.
 * A change is `{x, y, width, height, rotate}` too, and says what to add to each.
 */

export const NO_CHANGE = Object.freeze({ x: 0, y: 0, width: 0, height: 0, rotate: 0 });

export const boxFrom = ([x, y, width, height]) => ({ x, y, width, height });

export const centreOf = (box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

export const sum = (one, other) => Object.fromEntries(Object.keys(NO_CHANGE).map((key) => [key, (one[key] ?? 0) + (other[key] ?? 0)]));

export const isNothing = (change) => Object.values(change).every((value) => Math.abs(value) < 0.004);

export function changed(spot, change) {
  const { rotate, ...box } = sum({ ...spot.box, rotate: spot.rotate }, change);
  return { ...spot, box, rotate };
}

/** From the spot's own coordinates, in which its box is upright, to the face's. */
export function matrixOf(spot) {
  const { x, y } = centreOf(spot.box);
  return spot.outer.translate(x, y).rotate(spot.rotate).translate(-x, -y);
}

/** A distance, and not a point, taken through a matrix. */
export const through = (matrix, { x, y }) => ({ x: matrix.a * x + matrix.c * y, y: matrix.b * x + matrix.d * y });

/** The point on the face that lies `across` and `down` the spot's box, each from 0 to 1. */
export function pointOf(spot, across, down) {
  const { x, y, width, height } = spot.box;
  return matrixOf(spot).transformPoint({ x: x + width * across, y: y + height * down });
}

export const cornersOf = (spot) => [[0, 0], [1, 0], [1, 1], [0, 1]].map(([across, down]) => pointOf(spot, across, down));

export function boxRound(points) {
  const [xs, ys] = [points.map((point) => point.x), points.map((point) => point.y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

/** The upright box round some spots. */
export const boundsOf = (spots) => boxRound(spots.flatMap(cornersOf));

export const isUpright = (spot) => matrixOf(spot).a > 0.99999;

export const encloses = (outer, inner) =>
  inner.x >= outer.x && inner.y >= outer.y && inner.x + inner.width <= outer.x + outer.width && inner.y + inner.height <= outer.y + outer.height;

/**
 * The change that pulls a handle by a distance on the face, while the opposite side stays where it is.
 * `handle` is `[across, down]`, each -1, 0 or 1. With `even` the box keeps its proportions, and with `centred` its centre.
 * `step` rounds the growth.
 */
export function resized(spot, handle, distance, { even, centred, step }) {
  const pull = through(matrixOf(spot).inverse(), distance);
  const { width, height } = spot.box;
  const grown = (side, way, by) => Math.max(Math.min(0, 0.5 - side), step(way * by * (centred ? 2 : 1)));
  let [wider, taller] = [grown(width, handle[0], pull.x), grown(height, handle[1], pull.y)];
  if (even && width && height) {
    const byWidth = !handle[1] || (handle[0] && Math.abs(wider / width) > Math.abs(taller / height));
    [wider, taller] = byWidth ? [wider, (wider * height) / width] : [(taller * width) / height, taller];
  }
  const drift = centred ? { x: 0, y: 0 } : { x: (handle[0] * wider) / 2, y: (handle[1] * taller) / 2 };
  const centre = through(new DOMMatrix().rotate(spot.rotate), drift);
  return { x: centre.x - wider / 2, y: centre.y - taller / 2, width: wider, height: taller, rotate: 0 };
}
