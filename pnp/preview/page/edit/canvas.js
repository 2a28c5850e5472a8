/** The canvas: the real renderer's picture, on which the pointer picks, moves, resizes and turns elements. */

import { Viewport } from "../viewport.js";
import { moversOf, moveSelection, reshape } from "./arranging.js";
import { moveDrag, resizeDrag, turnDrag } from "./drags.js";
import { boxRound } from "./geometry.js";
import { drawOverlay, handleOf } from "./overlay.js";
import { elementsAt, elementsIn } from "./picking.js";
import { isWithin, onSession, select, selected, session, showChanges, spotsOf, toggle } from "./session.js";

const SLOP = 3; // Pixels that a press may stray and still be a click.
const SAMPLES = 12; // Each way.
const REACH = 4; // Pixels by which a thin line may be missed.

export const viewport = new Viewport({ label: "Canvas", margin: 48, pans: (event) => event.pointerType === "touch" && !isOnSomething(event) });

/** What the overlay shows of the pointer; see `drawOverlay`. */
let live = {};
/** While a button is down: where it went down, what a `click` there does, and how to `begin` a drag. */
let press = null;

const draw = () => drawOverlay(viewport, live);
const under = (event) => (session.plan ? elementsAt(session.plan.drawn, spotsOf, viewport.toMm(event), REACH / viewport.scale) : []);
const isOnSomething = (event) => Boolean(event.target.closest("[data-handle]")) || under(event).length > 0;

/** Outlines an element, as the list of layers does for the row under the pointer. */
export function hover(element) {
  if (press || live.hovered === element) return;
  live = { hovered: element };
  draw();
}

/** Whether most of the picture is dark in a box of the face. */
export function isDark({ x, y, width, height }) {
  const pen = new OffscreenCanvas(SAMPLES, SAMPLES).getContext("2d");
  const [corner, from] = [viewport.element.getBoundingClientRect(), viewport.toPixels({ x, y })];
  pen.scale(...[width, height].map((length) => SAMPLES / Math.max(1, length * viewport.scale)));
  for (const image of viewport.element.querySelectorAll(".pictures img")) {
    const at = image.getBoundingClientRect();
    if (image.naturalWidth) pen.drawImage(image, at.x - corner.x - from.x, at.y - corner.y - from.y, at.width, at.height);
  }
  const { data } = pen.getImageData(0, 0, SAMPLES, SAMPLES);
  const dark = data.filter((alpha, at) => at % 4 === 3 && alpha && 0.3 * data[at - 3] + 0.59 * data[at - 2] + 0.11 * data[at - 1] < 118);
  return dark.length > SAMPLES ** 2 / 2;
}

/** Gives up a drag. False if there was none. */
export function cancelDrag() {
  if (!press) return false;
  [press, live] = [null, {}];
  showChanges(null);
  return true;
}

function handlePress(name, from) {
  const [element] = selected();
  const follow = () => (name === "rotate" ? turnDrag(element, from) : resizeDrag(element, handleOf(name), from, viewport));
  return { begin: follow, finish: ({ changes }) => reshape(changes) };
}

function bandPress(from, adding) {
  const before = adding ? selected() : [];
  const follow = (to) => {
    const band = boxRound([from, to]);
    const inside = elementsIn(session.plan.drawn, band);
    select([...before, ...inside.filter((element) => !inside.includes(element.holder))]);
    return { band };
  };
  return { click: () => select(before), begin: () => follow };
}

/** A press on what is already chosen drags that, even from under something else. Alt picks what lies beneath. */
function elementPress(hits, from, event) {
  const chosen = selected();
  const held = hits.some((hit) => chosen.includes(hit) && (hit === hits[0] || isWithin(hits[0], hit) || !isBackdrop(hit, hits[0])));
  const beneath = hits[(hits.indexOf(chosen[0]) + 1) % hits.length];
  if (!held && !event.altKey) select(event.shiftKey ? [...chosen, hits[0]] : [hits[0]]);
  const click = () => (event.altKey ? select([beneath]) : event.shiftKey ? held && toggle(hits[0]) : select([hits[0]]));
  const begin = () => {
    if (!held && event.altKey) select([hits[0]]);
    return moveDrag(moversOf(selected()), from, viewport);
  };
  return { click, begin, finish: ({ distance }) => moveSelection(distance) };
}

/** Whether `element` is so much larger than what lies on it that a press there cannot mean it. */
function isBackdrop(element, above) {
  const area = ({ spots: [{ box }] }) => box.width * box.height;
  return area(element) > 2 * area(above);
}

viewport.element.addEventListener("pointerdown", (event) => {
  if (event.button !== 0 || !session.plan) return;
  viewport.element.focus({ preventScroll: true, focusVisible: false });
  viewport.element.setPointerCapture(event.pointerId);
  const [from, hits, handle] = [viewport.toMm(event), under(event), event.target.closest("[data-handle]")?.dataset.handle];
  const kind = handle ? handlePress(handle, from) : hits.length ? elementPress(hits, from, event) : bandPress(from, event.shiftKey);
  press = { ...kind, start: event };
});

viewport.element.addEventListener("pointermove", (event) => {
  if (!press) return hover(event.target.closest("[data-handle], .zoom") ? null : under(event)[0]);
  if (!press.follow && Math.hypot(event.clientX - press.start.clientX, event.clientY - press.start.clientY) < SLOP) return;
  press.follow ??= press.begin();
  live = press.follow(viewport.toMm(event), event);
  showChanges(live.changes);
});

viewport.element.addEventListener("pointerup", () => {
  if (!press) return;
  const [{ follow, click, finish }, last] = [press, live];
  cancelDrag();
  if (follow) finish?.(last);
  else click?.();
});

viewport.element.addEventListener("pointerleave", () => hover(null));
viewport.element.addEventListener("pointercancel", cancelDrag);
viewport.addEventListener("gesture", cancelDrag);
viewport.addEventListener("move", draw);
onSession(draw);
