// The renderer's pictures in a Viewport. What is in view is asked for at the screen's own resolution, and lies over a
// picture of the whole side, which fills in while the view moves.

import { arrange, make } from "./dom.js";

const SETTLE = 90; // Milliseconds of rest, after which a moved view is drawn again.
const MOST_PIXELS = 4096; // Along one edge, which is the server's limit.

export class Pictures {
  element = make("div", "layer pictures");

  #side = null;
  #name = "";
  #camera = null;
  /** Each is `{ image, picture, address, box }`: of which save and side it is, and where it lies in millimetres. */
  #whole = null;
  #detail = null;
  #failed = "";
  #loading = false;
  #timer = 0;
  #drawn;

  /** `drawn` is called whenever a sharp picture of the present side has been put up. */
  constructor(drawn) {
    this.#drawn = drawn;
  }

  /** It is fetched at the next `place`. */
  show(side, name) {
    [this.#side, this.#name] = [side, name];
  }

  clear() {
    this.#side = this.#whole = this.#detail = null;
    this.#lay();
  }

  /** `camera` has the `scale`, the side's origin `x` and `y`, and the viewport's `width` and `height`, in pixels. */
  place(camera) {
    this.#camera = camera;
    this.#lay();
    clearTimeout(this.#timer);
    if (this.#detail?.picture !== this.#side?.picture) this.#fetch();
    else this.#timer = setTimeout(() => this.#fetch(), SETTLE);
  }

  /** One request at a time, as the renderer would work through a queue of views that nobody wants any more. */
  async #fetch() {
    if (this.#loading) return;
    this.#loading = true;
    for (let wanted; (wanted = this.#next()) && wanted.address !== this.#failed; ) {
      const side = this.#side;
      wanted.image = make("img", { src: wanted.address, draggable: "false" });
      try {
        await wanted.image.decode();
      } catch {
        this.#failed = wanted.address;
        continue;
      }
      if (String(side.size) === String(this.#side?.size)) this.#take(wanted);
    }
    this.#loading = false;
  }

  #take(loaded) {
    if (loaded.sharp) this.#detail = loaded;
    if (loaded.whole) this.#whole = loaded;
    else if (this.#whole?.picture !== loaded.picture) this.#whole = null;
    this.#lay();
    if (loaded.sharp && loaded.picture === this.#side.picture) this.#drawn();
  }

  /** What is missing: first the part in view, and then the whole. */
  #next() {
    if (!this.#side || !this.#camera) return null;
    const { picture, size, bleed } = this.#side;
    const region = this.#region();
    if (region && region.address !== this.#detail?.address) return region;
    if (this.#whole?.picture === picture) return null;
    return { picture, address: picture, box: [-bleed, -bleed, size[0] + 2 * bleed, size[1] + 2 * bleed], whole: true };
  }

  #region() {
    const [{ picture, size, bleed }, { scale, x, y, width, height }] = [this.#side, this.#camera];
    const density = Math.min(devicePixelRatio, (MOST_PIXELS - 2) / Math.max(width, height));
    const edges = (origin, length, room) => {
      const [first, last] = [-bleed * scale, (length + bleed) * scale];
      const [from, to] = [Math.max(first, -origin), Math.min(last, room - origin)];
      return { from: Math.floor(from * density), to: Math.ceil(to * density), whole: from === first && to === last };
    };
    const [across, down] = [edges(x, size[0], width), edges(y, size[1], height)];
    const pixels = [across.to - across.from, down.to - down.from];
    if (Math.min(...pixels) < 1) return null;
    const box = [across.from, down.from, ...pixels].map((count) => count / (scale * density));
    const address = `${picture}&region=${box.map((length) => +length.toFixed(5))}&pixels=${pixels}`;
    return { picture, address, box, sharp: true, whole: across.whole && down.whole };
  }

  #lay() {
    const shown = [...new Set([this.#whole, this.#detail])].filter(Boolean);
    for (const { image, box } of shown) {
      const { scale, x, y } = this.#camera;
      const [across, down] = [(box[2] * scale) / image.naturalWidth, (box[3] * scale) / image.naturalHeight];
      image.style.transform = `translate(${x + box[0] * scale}px, ${y + box[1] * scale}px) scale(${across}, ${down})`;
      image.alt = image === shown.at(-1).image ? this.#name : "";
    }
    arrange(this.element, shown.map(({ image }) => image));
  }
}
