// One side of a component, to zoom and pan. The close-up and the editor's canvas are both built on it.

import { fill, iconButton, make, makeSvg, set } from "./dom.js";
import { followGestures } from "./gestures.js";
import { clipPath, guideLines, shownOutline } from "./guides.js";
import { Pictures } from "./pictures.js";

const TRUE_SIZE = 96 / 25.4; // CSS pixels to the millimetre.
const LARGEST = 40 * TRUE_SIZE;
const STEP = Math.SQRT2;
const KEPT_IN_VIEW = 60; // Pixels of the side that no pan can push out.

/**
 * ```js
 * const viewport = new Viewport({ label: "Canvas", pans: (event) => event.pointerType === "touch" });
 * parent.append(viewport.element); // Give it a size in CSS.
 * viewport.show(item.sides[0]);
 * viewport.overlay.append(makeSvg("rect", { x: 6, y: 6, width: 51.5, height: 10 }));
 * viewport.element.addEventListener("pointerdown", (event) => pick(viewport.toMm(event)));
 * ```
 *
 * Millimetres run from the top left of the trim. The wheel and a pinch zoom; the middle button, or a drag with Space
 * held, pans; and so does any drag for which `pans(event)` holds. A press that pans reaches no other listener. While
 * it has the focus, + and - zoom, 0 fits and 1 gives the true size. The arrow keys are left to its owner.
 *
 * It sends three events: "move" when the zoom or the pan changes, "drawn" when the renderer's picture of the side is
 * on the screen, and "gesture" when a second finger turns a drag into a pinch, which should cancel the drag.
 */
export class Viewport extends EventTarget {
  /** An SVG group over the picture, in millimetres. A handle that keeps its size on screen divides by `scale`. */
  overlay = makeSvg("g", "overlay");
  /** CSS pixels to the millimetre. Styles have it as `--scale`. */
  scale = TRUE_SIZE;
  side = null;

  #x = 0;
  #y = 0;
  #width = 0;
  #height = 0;
  #fitted = true;
  #guides = true;
  #margin;
  #pictures = new Pictures(() => this.dispatchEvent(new Event("drawn")));
  #ground = makeSvg("path");
  #lines = makeSvg("g");
  #world = makeSvg("g", "", this.#lines, this.overlay);
  #percent = make("button", { type: "button", class: "button quiet percent", title: "True size (1)" });

  /** `margin` is the pixels left round a side that is fitted, or less in a small viewport. */
  constructor({ label = "Picture", pans = () => true, margin = 36 } = {}) {
    super();
    this.#margin = margin;
    this.#percent.onclick = () => this.zoomTo(TRUE_SIZE);
    /** The zoom buttons. They float in a corner, unless the owner moves them elsewhere. */
    this.controls = make(
      "div",
      { class: "zoom", onpointerdown: (event) => event.stopPropagation(), ondblclick: (event) => event.stopPropagation() },
      iconButton("Zoom out", "M5 10h10", () => this.zoomTo(this.scale / STEP)),
      this.#percent,
      iconButton("Zoom in", "M5 10h10M10 5v10", () => this.zoomTo(this.scale * STEP)),
      iconButton("Fit", "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4", () => this.fit()),
    );
    this.element = make(
      "div",
      { class: "viewport", tabindex: 0, role: "group", "aria-label": label },
      makeSvg("svg", { class: "layer ground", "aria-hidden": true }, this.#ground),
      this.#pictures.element,
      makeSvg("svg", "layer", this.#world),
      this.controls,
    );
    followGestures(this, pans);
    new ResizeObserver(() => this.#resize()).observe(this.element);
  }

  /**
   * Shows one of an item's `sides`, as the state gives them; `name` describes it to a screen reader.
   *
   * Call it with each new state: the old picture stays up until the new one has arrived. The zoom and the pan stay as
   * they are unless the size differs.
   */
  show(side, name = "") {
    const before = this.side;
    this.side = side;
    if (String(before?.size) !== String(side.size)) {
      this.#fitted = true;
      this.#pictures.clear();
    }
    this.#pictures.show(side, name);
    if (JSON.stringify(before?.outlines) !== JSON.stringify(side.outlines)) this.#drawGuides();
    this.#resize();
  }

  /** Takes the side away, so that the next one starts fitted and shows no stale picture. */
  clear() {
    this.side = null;
    this.#pictures.clear();
    fill(this.#lines);
    set(this.#ground, { d: null });
  }

  /** Whether the bleed and the guides show. Without them the side looks as it does once cut. */
  set guides(shown) {
    if (shown === this.#guides) return;
    this.#guides = shown;
    this.#drawGuides();
    this.#draw();
  }

  /** The zoom and the point in the middle, as plain data that can be stored and set again. Null means fitted. */
  get camera() {
    const [x, y] = [(this.#width / 2 - this.#x) / this.scale, (this.#height / 2 - this.#y) / this.scale];
    return this.#fitted ? null : { x, y, scale: this.scale };
  }

  set camera(camera) {
    if (!camera) this.fit();
    else this.#move(camera.scale, this.#width / 2 - camera.x * camera.scale, this.#height / 2 - camera.y * camera.scale);
  }

  /** From a pointer's event, or anything with `clientX` and `clientY`, to `{ x, y }` in millimetres. */
  toMm({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    return { x: (clientX - left - this.#x) / this.scale, y: (clientY - top - this.#y) / this.scale };
  }

  /** From millimetres to `{ x, y }` in pixels from the top left of `element`. */
  toPixels({ x, y }) {
    return { x: this.#x + x * this.scale, y: this.#y + y * this.scale };
  }

  /** Shows the whole side, and goes on doing so when the viewport changes size. */
  fit() {
    if (!this.side) return;
    const { scale, x, y } = this.#fitting();
    this.#move(scale, x, y, true);
  }

  /** Zooms about a pointer's event, or else about the middle. */
  zoomTo(wanted, about) {
    if (!this.side) return;
    const scale = Math.max(Math.min(wanted, LARGEST), Math.min(this.#fitting().scale / 2, TRUE_SIZE));
    const still = about ? this.toPixels(this.toMm(about)) : { x: this.#width / 2, y: this.#height / 2 };
    const grown = scale / this.scale;
    this.#move(scale, still.x + (this.#x - still.x) * grown, still.y + (this.#y - still.y) * grown);
  }

  /** Moves the side by some pixels. */
  panBy(across, down) {
    this.#move(this.scale, this.#x + across, this.#y + down);
  }

  /** Acts on a zoom key that was pressed anywhere. True if it was one. */
  zoomByKey(event) {
    const scale = { "+": this.scale * STEP, "=": this.scale * STEP, "-": this.scale / STEP, 1: TRUE_SIZE }[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return false;
    if (!scale && event.key !== "0") return false;
    event.preventDefault();
    if (scale) this.zoomTo(scale);
    else this.fit();
    return true;
  }

  /** The side in the middle of the top `room` pixels, or above the zoom buttons if they would cover some of it. */
  #fitting(room = this.#height) {
    const margin = Math.min(this.#margin, this.#width / 40, room / 25);
    const [[width, height], both] = [this.side.size, 2 * this.side.bleed];
    const scale = Math.min((this.#width - 2 * margin) / (width + both), (room - 2 * margin) / (height + both), LARGEST);
    const [x, y] = [(this.#width - width * scale) / 2, (room - height * scale) / 2];
    const { offsetLeft, offsetTop, offsetParent } = this.controls;
    const covered = offsetParent === this.element && this.#width - x > offsetLeft && room - y > offsetTop;
    return covered && offsetTop > room / 2 ? this.#fitting(offsetTop) : { scale, x, y };
  }

  #resize() {
    const { clientWidth, clientHeight } = this.element;
    if (!clientWidth || !clientHeight) return;
    const camera = this.camera;
    [this.#width, this.#height] = [clientWidth, clientHeight];
    this.camera = camera;
  }

  #move(scale, x, y, fitted = false) {
    if (!this.side || !this.#width) return;
    const [width, height] = this.side.size.map((length) => length * scale);
    const held = (at, length, room) => Math.min(Math.max(at, KEPT_IN_VIEW - length), room - KEPT_IN_VIEW);
    // On whole pixels of the screen, the renderer's picture needs no resampling.
    const snapped = (at) => Math.round(at * devicePixelRatio) / devicePixelRatio;
    const moved = [scale, snapped(held(x, width, this.#width)), snapped(held(y, height, this.#height))];
    const same = String(moved) === String([this.scale, this.#x, this.#y]);
    [this.scale, this.#x, this.#y] = moved;
    this.#fitted = fitted;
    this.#draw();
    if (!same) this.dispatchEvent(new Event("move"));
  }

  #drawGuides() {
    fill(this.#lines, this.side && this.#guides && guideLines(this.side));
  }

  #draw() {
    if (!this.side || !this.#width) return;
    const [scale, x, y] = [this.scale, this.#x, this.#y];
    const [outline, transform] = [shownOutline(this.side, this.#guides), `translate(${x} ${y}) scale(${scale})`];
    set(this.#world, { transform });
    set(this.#ground, { transform, d: outline });
    this.element.style.setProperty("--scale", scale);
    this.#pictures.element.style.clipPath = clipPath(outline, scale, x, y);
    this.#pictures.place({ scale, x, y, width: this.#width, height: this.#height });
    this.#percent.textContent = `${Math.round((100 * scale) / TRUE_SIZE)}%`;
  }
}
