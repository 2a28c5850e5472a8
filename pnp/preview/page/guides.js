// The outlines of a side. The server gives each as SVG path data in millimetres, with every point written "x,y".

import { makeSvg } from "./dom.js";

/** The outline round what shows of a side: its bleed with guides, and without them what is left once it is cut. */
export const shownOutline = (side, guides) => (guides ? side.outlines.bleed : side.outlines.shape);

/** A CSS `clip-path` from an outline, drawn `scale` pixels to the millimetre with its origin at (`x`, `y`). */
export function clipPath(outline, scale, x, y) {
  const point = (_, across, down) => `${(x + across * scale).toFixed(2)},${(y + down * scale).toFixed(2)}`;
  return `path("${outline.replace(/(-?[\d.]+),(-?[\d.]+)/g, point)}")`;
}

/** An SVG group in millimetres: the bleed paled, the trim and the safe zone. Null for a page, which is not cut. */
export function guideLines({ outlines: { trim, bleed, safe } }) {
  if (!trim) return null;
  const lines = { waste: bleed + trim, trim, safe };
  return makeSvg("g", "guides", Object.entries(lines).map(([name, d]) => d && makeSvg("path", { class: name, d })));
}
