// A small picture of one side, cut to its outline. It is fetched only while it is in view.

import { fill, make, makeSvg, set } from "./dom.js";
import { clipPath, guideLines, shownOutline } from "./guides.js";

const THUMBNAIL_DENSITY = 6.5; // Pixels to the millimetre in the server's smaller picture.

const inView = new Set();
let held = false;
const drawnAs = new WeakMap();
const watcher = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) inView.add(target);
      else inView.delete(target);
      fetchPicture(target);
    }
  },
  { rootMargin: "200px", scrollMargin: "200px" },
);

/** The old picture stays up until the new one has arrived. One that is scrolled past before it comes is called off. */
function fetchPicture(element) {
  const image = element.querySelector("img");
  if (held || !inView.has(element)) {
    if (!image.complete) image.removeAttribute("src");
  } else if (image.getAttribute("src") !== element.dataset.src) image.src = element.dataset.src;
}

/** While `hold` is true no thumbnail is fetched, so that the renderer is free for what covers them. */
export function holdThumbnails(hold) {
  held = hold;
  inView.forEach(fetchPicture);
}

/** The width and height of what shows of a side, in millimetres. */
export const extent = (side, guides) => side.size.map((length) => length + (guides ? 2 * side.bleed : 0));

/**
 * Draws one of an item's `sides` at `scale` pixels to the millimetre, and returns the element. Give it the `element`
 * that it made before, and it redraws that one.
 */
export function thumbnail(side, { scale, guides = false, name = "" }, element = null) {
  if (!element) {
    const paper = make("span", "paper", make("img", { draggable: "false" }));
    watcher.observe((element = make("span", "side", paper, makeSvg("svg", { "aria-hidden": true }))));
  }
  const [paper, lines] = element.children;
  const fine = scale * devicePixelRatio > 1.25 * THUMBNAIL_DENSITY;
  element.dataset.src = fine ? `${side.picture}&large=1` : side.picture;
  paper.firstChild.alt = name;
  fetchPicture(element);

  const look = JSON.stringify([side.outlines, scale, guides]);
  if (drawnAs.get(element) === look) return element;
  drawnAs.set(element, look);
  const pixels = (lengths) => lengths.map((length) => `${length * scale}px`);
  const shown = guides ? side.bleed : 0;
  const [[width, height], [across, down, margin]] = [pixels(extent(side, guides)), pixels([...extent(side, true), shown - side.bleed])];
  set(element, { style: { width, height } });
  paper.style.clipPath = clipPath(shownOutline(side, guides), scale, shown * scale, shown * scale);
  set(paper.firstChild, { style: { width: across, height: down, margin } });
  fill(set(lines, { viewBox: [-shown, -shown, ...extent(side, guides)].join(" ") }), guides && guideLines(side));
  return element;
}
