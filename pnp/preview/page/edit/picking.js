/** Which elements lie under a point of the face. */

import { boundsOf, encloses, matrixOf } from "./geometry.js";

const pen = document.createElement("canvas").getContext("2d");

function pathOf(element, spot) {
  const path = new Path2D(spot.outline);
  const { x, y, width, height } = spot.box;
  if (element.type === "ellipse") path.ellipse(x + width / 2, y + height / 2, width / 2, height / 2, 0, 0, 2 * Math.PI);
  else if (!spot.outline) path.rect(x, y, width, height);
  return path;
}

function isClear({ cutout }, { box }, x, y) {
  if (!cutout) return false;
  const [column, row] = [(x - box.x) / box.width, (y - box.y) / box.height].map((share) => Math.floor(share * cutout.width));
  return cutout.mask[row * cutout.width + column] !== "1";
}

/** 2 where the element paints at the point, 1 where only its box is there, and otherwise 0. */
function hold(element, spot, point, reach) {
  const { x, y } = matrixOf(spot).inverse().transformPoint(point);
  const path = pathOf(element, spot);
  const bare = spot.empty || isClear(element, spot, x, y) || element.type === "stars" || (spot.hollow && !element.keys.stroke);
  const thin = Math.min(spot.box.width, spot.box.height) < reach;
  pen.lineWidth = 2 * reach;
  if ((spot.hollow || thin) && !bare && pen.isPointInStroke(path, x, y)) return 2;
  return pen.isPointInPath(path, x, y, spot.even_odd ? "evenodd" : "nonzero") ? (bare || spot.hollow ? 1 : 2) : 0;
}

/**
 * The elements at a point, the likeliest first: those that paint there from the top down, and then those whose box is
 * merely there, the smallest first. `reach` is how far a thin line may be missed by, in millimetres.
 */
export function elementsAt(elements, spotsOf, point, reach) {
  const held = elements.map((element) => [element, Math.max(0, ...spotsOf(element).map((spot) => hold(element, spot, point, reach)))]);
  const those = (strength) => held.filter((pair) => pair[1] === strength).map(([element]) => element);
  const area = ({ spots: [{ box }] }) => box.width * box.height;
  return [...those(2).reverse(), ...those(1).reverse().sort((one, other) => area(one) - area(other))];
}

/** The elements that lie wholly within a box. */
export const elementsIn = (elements, box) =>
  elements.filter((element) => element.spots.some((spot) => !spot.empty) && encloses(box, boundsOf(element.spots)));
