/** The controls for colours, gradients, shadows and outlines. */

import { iconButton, make } from "../dom.js";
import { isFormula } from "./formulas.js";
import { GLYPHS } from "./glyphs.js";
import { checkbox, chooser, read, readList, textInput } from "./inputs.js";
import { popup } from "./popup.js";
import { stock } from "./stock.js";

const EFFECTS = {
  shadow: { colour: "#00000080", blur: 1, offset: [0.5, 0.5] },
  outline: { colour: "#000000", width: 0.25 },
};

/** "#rrggbb" or "#rrggbbaa"; or null for none, and for what only the renderer can work out. */
function hexOf(value) {
  const text = stock.colours[value] ?? String(value);
  if (/^#[0-9a-f]{3,4}$/i.test(text)) return text.replace(/[0-9a-f]/gi, "$&$&");
  return /^#([0-9a-f]{6}|[0-9a-f]{8})$/i.test(text) ? text : null;
}

const chip = (hex, settings) => make("button", { type: "button", class: `swatch${hex ? "" : " none"}`, style: { "--colour": hex ?? "" }, ...settings });

/** A button that shows a colour and opens the palette. `worked` is what an expression came to; `more` ends the palette. */
export function swatch(value, commit, label, { worked, more } = {}) {
  const hex = hexOf(value) ?? worked ?? null;
  const palette = (close) => {
    const pick = (colour) => () => {
      close();
      commit(colour);
    };
    const named = Object.entries({ none: null, ...stock.colours }).map(([name, own]) => chip(own, { "aria-label": name, title: name, "aria-pressed": name === value, onclick: pick(name) }));
    const own = make("input", { type: "color", value: (hex ?? "#888888").slice(0, 7), "aria-label": "Any colour" });
    const alpha = make("input", { type: "range", min: 0, max: 255, value: parseInt(hex?.slice(7) || "ff", 16), "aria-label": "Opacity of the colour" });
    own.onchange = alpha.onchange = () => commit(own.value + (alpha.value < 255 ? Number(alpha.value).toString(16).padStart(2, "0") : ""), true);
    return make(
      "div",
      "palette",
      isFormula(value) && make("p", "muted", "A colour from here takes the place of ", make("code", "", value)),
      make("div", "swatches", named),
      make("label", "", "Any colour", own),
      make("label", "", "Opacity", alpha),
      more?.(pick, hex),
    );
  };
  return chip(hex, { "aria-label": `Choose ${label}`, "aria-haspopup": "dialog", onclick: (event) => popup(event.currentTarget, label, palette) });
}

export function colourInput(value, commit, label, options = {}) {
  const field = textInput(value, commit, { label, placeholder: options.placeholder ?? "none", parse: (text) => text.trim() || null, mono: isFormula(value) });
  return [swatch(value, commit, label, { worked: value === undefined ? hexOf(options.placeholder) : null, ...options }), field];
}

/** The last line of a palette whose key takes a gradient too. */
export const toGradient = (value) => (pick, hex) => {
  const gradient = { gradient: "linear", angle: 90, stops: [value && value !== "none" ? value : (hex ?? "accent"), "none"] };
  return make("button", { type: "button", class: "button", onclick: pick(gradient) }, "Make it a gradient");
};

export function gradientInput(value, commit, label) {
  const stops = Array.isArray(value.stops) ? value.stops.map((stop) => (Array.isArray(stop) ? stop : [null, stop])) : null;
  if (!stops) return textInput(value, commit, { label, parse: readList, lines: true, mono: true });
  const kind = value.gradient ?? "linear";
  const withStops = (changed, merge) => commit({ ...value, stops: changed.map((stop) => (stop[0] === null ? stop[1] : stop)) }, merge);
  const stopRow = ([at, colour], index) => {
    const name = `${label} stop ${index + 1}`;
    const place = { label: `${name} position`, placeholder: String(+(index / (stops.length - 1)).toFixed(2)), step: 0.05, range: [0, 1] };
    const remove = iconButton(`Remove ${name}`, GLYPHS.clear, () => withStops(stops.toSpliced(index, 1)));
    remove.disabled = stops.length < 3;
    return make(
      "div",
      "stop",
      colourInput(colour, (own, merge) => withStops(stops.with(index, [at, own ?? "none"]), merge), name),
      textInput(at, (own, merge) => withStops(stops.with(index, [own, colour]), merge), place),
      remove,
    );
  };
  const shown = stops.map(([at, colour]) => `${hexOf(colour) ?? (isFormula(colour) ? "#888" : "transparent")} ${typeof at === "number" ? `${at * 100}%` : ""}`);
  const flat = stops.map((stop) => stop[1]).find((colour) => colour !== "none") ?? "none";
  const kinds = [["linear", "Linear"], ["radial", "Radial"], ["flat", "One colour"]];
  return make(
    "div",
    "parts",
    make("div", { class: "ramp", style: { "--colour": `linear-gradient(90deg, ${shown})` } }),
    make(
      "div",
      "stop",
      chooser(kind, (own) => commit(own === "flat" ? flat : { ...value, gradient: own }), `${label} gradient`, kinds),
      kind === "linear" && textInput(value.angle, (own, merge) => commit({ ...value, angle: own ?? 90 }, merge), { label: `${label} angle`, placeholder: "90", step: 5 }),
      iconButton(`Add a stop to ${label}`, GLYPHS.add, () => withStops(stops.toSpliced(-1, 0, [null, "white"]))),
    ),
    stops.map(stopRow),
  );
}

/** For a "shadow" or an "outline": a switch, and when it is on a field for each of its keys. `off` turns it off. */
export function effectInput(kind, value, commit, label, off) {
  const on = value !== null && typeof value === "object";
  const toggle = checkbox(on, (checked) => commit(checked ? EFFECTS[kind] : off), label);
  const part = ([key, usual]) => {
    const change = (own, merge) => commit({ ...value, [key]: own ?? usual }, merge);
    const [now, name] = [value[key] ?? usual, `${label} ${key}`];
    const input = key === "colour" ? colourInput(now, change, name) : textInput(now, change, { label: name, parse: key === "offset" ? readList : read, step: 0.1, range: [0, 20] });
    return make("div", "stop", key !== "colour" && make("span", "muted", key), input);
  };
  return make("div", "parts", toggle, on && Object.entries(EFFECTS[kind]).map(part));
}
