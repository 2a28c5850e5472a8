/** What the canvas draws over the renderer's picture: outlines, handles, snap lines and marks for problems. */

import { arrange, fill, makeSvg } from "../dom.js";
import { rounded } from "./formulas.js";
import { boundsOf, matrixOf, pointOf } from "./geometry.js";
import { selected, session, spotsOf } from "./session.js";

const HANDLES = { n: [0, -1], e: [1, 0], s: [0, 1], w: [-1, 0], nw: [-1, -1], ne: [1, -1], se: [1, 1], sw: [-1, 1] };
const CURSORS = ["ew", "nwse", "ns", "nesw"];
const STALK = 22; // Pixels from the top edge to the handle that turns.

export const handleOf = (name) => HANDLES[name];

/** `live` is what the pointer is doing: `hovered`, an element; `lines`, snap lines; `band`, a box; `caption`, words. */
export function drawOverlay(viewport, live) {
  const { plan } = session;
  if (!plan) return fill(viewport.overlay);
  const [pixel, chosen] = [1 / viewport.scale, selected()];
  const holders = new Set(chosen.map((element) => element.holder).filter(Boolean));
  const faulty = plan.elements.filter((element) => element.severity && element.severity !== "note");
  const hovered = plan.elements.find((element) => element.name === live.hovered?.name && element.spots.length && !chosen.includes(element));
  const alone = chosen.length === 1 && spotsOf(chosen[0])[0];
  const parts = [
    [...holders].map((element) => outlines(element, "holder")),
    faulty.map((element) => outlines(element, `faulty ${element.severity}`)),
    hovered && [outlines(hovered, "hovered"), tag(hovered.label, boundsOf(spotsOf(hovered).slice(0, 1)), pixel, true)],
    chosen.map((element) => outlines(element, "chosen")),
    (live.lines ?? []).map((line) => snapLine(line, plan.size, pixel)),
    alone && !live.caption && handles(alone, pixel),
    live.band && makeSvg("rect", { class: "band", ...live.band }),
    live.caption && tag(live.caption.text, live.caption.box, pixel, false),
  ];
  // What has not changed stays, so that a handle is never swapped under the pointer.
  const old = [...viewport.overlay.children];
  const same = (part) => {
    const at = old.findIndex((other) => other.isEqualNode(part));
    return at < 0 ? part : old.splice(at, 1)[0];
  };
  return arrange(viewport.overlay, parts.flat(Infinity).filter(Boolean).map(same));
}

function outlines(element, kind) {
  return spotsOf(element).map((spot, index) => {
    const { x, y, width, height } = spot.box;
    const settings = { class: `outline ${kind}${index ? " repeat" : ""}`, transform: String(matrixOf(spot)) };
    // A path, as a rect with no height is not drawn.
    const d = `M${x},${y}h${width}v${height}h${-width}z`;
    const box = [["chosen", "hovered"].includes(kind) && makeSvg("path", { d, class: "casing" }), makeSvg("path", { d })];
    const was = element.spots[index].box;
    const stretched = `translate(${x} ${y}) scale(${was.width ? width / was.width : 1} ${was.height ? height / was.height : 1}) translate(${-was.x} ${-was.y})`;
    const own = spot.outline && makeSvg("path", { d: spot.outline, class: "own", transform: stretched });
    return makeSvg("g", { ...settings, "data-element": element.name }, box, own);
  });
}

function handles(spot, pixel) {
  const matrix = matrixOf(spot);
  const turn = (Math.atan2(matrix.b, matrix.a) * 180) / Math.PI;
  const [width, height] = [spot.box.width / pixel, spot.box.height / pixel];
  const placed = ({ x, y }) => `translate(${x} ${y}) rotate(${turn}) scale(${pixel})`;
  const grips = Object.entries(HANDLES).map(([name, [across, down]]) => {
    const flat = (down && !height) || (across && !width);
    const crowded = (!across && width && width < 30 && height < width * 3) || (!down && height && height < 30 && width < height * 3);
    if (flat || (crowded && width && height)) return null;
    const facing = Math.round(((Math.atan2(down, across) * 180) / Math.PI + turn + 720) / 45) % 4;
    const transform = placed(pointOf(spot, (across + 1) / 2, (down + 1) / 2));
    // The reach lies mostly outside the box, so that a small element can still be taken by its middle.
    const reach = makeSvg("rect", { class: "reach", x: -8 + 3 * across, y: -8 + 3 * down, width: 16, height: 16 });
    const grip = makeSvg("rect", { x: -4, y: -4, width: 8, height: 8, rx: 1.5 });
    return makeSvg("g", { class: `handle ${CURSORS[facing]}`, "data-handle": name, transform }, reach, grip);
  });
  const top = placed(pointOf(spot, 0.5, 0));
  return [
    makeSvg("path", { class: "stalk", d: `M0,0v${-STALK}`, transform: top }),
    makeSvg(
      "g",
      { class: "handle turn", "data-handle": "rotate", transform: `${top} translate(0 ${-STALK})` },
      makeSvg("title", "", "Drag to rotate"),
      makeSvg("circle", { class: "reach", r: 10 }),
      makeSvg("circle", { r: 4.5 }),
    ),
    grips,
  ];
}

function snapLine({ axis, at }, size, pixel) {
  const past = 28 * pixel;
  const d = axis === "x" ? `M${at},${-past}V${size.height + past}` : `M${-past},${at}H${size.width + past}`;
  return makeSvg("path", { class: "snap", d });
}

const ruler = document.createElement("canvas").getContext("2d");

/** Words at the top left of a box, or under its middle. */
function tag(text, box, pixel, above) {
  ruler.font = "600 11px system-ui, sans-serif";
  const width = rounded(ruler.measureText(text).width + 12);
  const [x, y] = above ? [box.x, box.y - 19 * pixel] : [box.x + (box.width - width * pixel) / 2, box.y + box.height + 8 * pixel];
  const transform = `translate(${x} ${y}) scale(${pixel})`;
  return makeSvg("g", { class: "tag", transform }, makeSvg("rect", { width, height: 18, rx: 3 }), makeSvg("text", { x: 6, y: 13 }, text));
}
