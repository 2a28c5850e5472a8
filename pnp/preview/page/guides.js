// The outlines of a side. The server gives each as SVG path data in millimetres, with every point written "x,y".

import { makeSvg } from "./dom.js";

/** The outline round what shows of a side: its bleed with guides, and without them its trim. */
export const shownOutline = (side, guides) => (guides ? side.outlines.bleed : side.outlines.trim);

/** A CSS `clip-path` from an outline, drawn `scale` pixels to the millimetre with its origin at (`x`, `y`). */
export function clipPath(outline, scale, x, y) {
  const point = (_, across, down) => `${(x + across * scale).toFixed(2)},${(y + down * scale).toFixed(2)}`;
  return `path("${outline.replace(/(-?[\d.]+),(-?[\d.]+)/g, point)}")`;
}

/** An SVG group in millimetres: the bleed paled, the trim, the safe zone and the folds. Null for a side with none. */
export function guideLines({ outlines: { trim, bleed, safe, folds } }) {
  if (bleed === trim && !safe && !folds) return null;
  const lines = { waste: bleed + trim, trim, safe, fold: folds };
  return makeSvg("g", "guides", Object.entries(lines).map(([name, d]) => d && makeSvg("path", { class: name, d })));
}
