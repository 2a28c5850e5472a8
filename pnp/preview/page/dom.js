// Building the page. A game's text reaches it only as text nodes and attribute values, never as markup.

export const byId = (id) => document.getElementById(id);

/**
 * An HTML element: `make("button", { class: "button", onclick, "aria-label": "Close" }, "×")`.
 *
 * `settings` may be just the class, as a string. Otherwise a function is a listener, `style` is an object of CSS
 * properties, and the rest are attributes, which `false`, `null` and `undefined` leave out. Children are as for `fill`.
 */
export const make = (tag, settings, ...children) => fill(set(document.createElement(tag), settings), ...children);

/** As `make`, for an SVG element. */
export const makeSvg = (tag, settings, ...children) =>
  fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), settings), ...children);

/** Gives an element the `settings` of `make`, and returns it. */
export function set(element, settings) {
  const named = typeof settings === "string" ? { class: settings || null } : (settings ?? {});
  for (const [name, value] of Object.entries(named)) {
    if (typeof value === "function") element[name] = value;
    else if (name === "style") for (const [key, text] of Object.entries(value)) element.style.setProperty(key, text);
    else if (value === false && name.startsWith("aria-")) element.setAttribute(name, "false");
    else if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  return element;
}

/** Replaces an element's children, and returns it. Lists are flattened, and what is falsy is left out, 0 included. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** As `fill`, but moves only the elements that are out of place, which keeps focus, selection and loaded pictures. */
export function arrange(parent, children) {
  const kept = new Set(children);
  for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}

/** A line icon, from SVG path data on a grid of 20 by 20. */
export const glyph = (d) =>
  makeSvg("svg", { class: "glyph", viewBox: "0 0 20 20", "aria-hidden": true }, makeSvg("path", { d }));

/** A bare button that shows a `glyph`, with `label` as its name and its tooltip. */
export const iconButton = (label, d, onclick) =>
  make("button", { type: "button", class: "button quiet", "aria-label": label, title: label, onclick }, glyph(d));

/** Whether a key that is pressed now belongs to a field. */
export const isTyping = ({ target }) =>
  target.matches?.('textarea, select, input:not([type="checkbox"], [type="button"])') ?? false;

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** One of the state's diagnostics. With `placed`, it says where the fault lies. */
export function diagnostic(found, placed) {
  const place = placed && found.place && make("small", "", found.place);
  const hint = found.hint && make("small", "", `Hint: ${found.hint}`);
  return make("div", `diagnostic ${found.severity}`, make("b", "", found.code), ` ${found.message}`, place, hint);
}
