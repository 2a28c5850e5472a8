/** The plain inputs of the panel. Each takes a value and `commit`, which saves a new one and resolves to whether it did. */

import { glyph, make } from "../dom.js";
import { inUnitOf, isFormula, lengthOf, rounded, typedAs } from "./formulas.js";

const NUMBER = /^\s*[-+]?(\d+[.,]?\d*|[.,]\d+)\s*$/;

/** What was typed: nothing, an expression, a number or text. */
export const read = (text) => (!text.trim() ? null : NUMBER.test(text) ? Number(text.replace(",", ".")) : text.trim());

/** As `read`, where "1, 2" and JSON are lists. */
export function readList(text) {
  if (/^\s*[[{](?![{%])/.test(text)) {
    try {
      return JSON.parse(text);
    } catch {
      return undefined;
    }
  }
  return isFormula(text) || !text.includes(",") ? read(text) : text.split(",").map(read).filter((item) => item !== null);
}

const isPlainList = (value) => Array.isArray(value) && value.length > 1 && value.every((item) => typeof item === "number");

/**
 * A field that saves at Enter or when it is left, and goes back at Escape. `parse` gives undefined for what it cannot
 * read. With `step`, the up and down keys change a number. With `lines` it grows to hold its text.
 */
export function textInput(value, commit, { label, placeholder, parse = read, step, range, lines, mono }) {
  const input = make(lines ? "textarea" : "input", { "aria-label": label, placeholder, class: mono && "formula", rows: lines && 1, spellcheck: String(Boolean(lines) && !mono), autocomplete: "off" });
  input.defaultValue = isPlainList(value) ? value.join(", ") : typedAs(value);
  const finish = async (merge) => {
    if (input.value === input.defaultValue) return;
    const parsed = parse(input.value);
    input.setCustomValidity(parsed === undefined ? "This cannot be read. Check its brackets and quotes." : "");
    if (!input.reportValidity()) return;
    const before = input.defaultValue;
    input.defaultValue = input.value;
    input.ariaInvalid = null;
    // What was refused stays in the field, to be corrected.
    if (!(await commit(parsed, merge))) Object.assign(input, { defaultValue: before, ariaInvalid: "true" });
  };
  input.onchange = () => finish();
  input.onkeydown = (event) => {
    const way = step && { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const now = read(input.value || placeholder || "0");
    if (event.key === "Escape") {
      input.value = input.defaultValue;
      input.setCustomValidity("");
      input.ariaInvalid = null;
      input.closest(".editor").querySelector(".viewport").focus();
    } else if (event.key === "Enter" && !event.shiftKey && !event.isComposing) finish();
    else if (way && !Number.isNaN(lengthOf(now))) {
      const [low, high] = range ?? [-Infinity, Infinity];
      input.value = inUnitOf(now, Math.max(low, Math.min(high, rounded(lengthOf(now) + way * step * (event.shiftKey ? 10 : 1), 4))));
      finish(true);
    } else return;
    event.preventDefault();
  };
  return input;
}

export const checkbox = (value, commit, label) =>
  make("input", { type: "checkbox", "aria-label": label, checked: isOn(value), onchange: (event) => commit(event.target.checked) });

export const isOn = (value) => (typeof value === "string" ? !["", "no", "false"].includes(value.toLowerCase()) : Boolean(value));

/** `options` are values, or `[value, words]`. */
export function chooser(value, commit, label, options) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  if (!pairs.some(([own]) => own === value)) pairs.unshift([value, String(value ?? "")]);
  const items = pairs.map(([own, words]) => make("option", { selected: own === value }, words));
  return make("select", { "aria-label": label, onchange: (event) => commit(pairs[event.target.selectedIndex][0]) }, items);
}

/** A row of buttons of which one is pressed. `glyphs` has the path data for each value. */
export function segments(value, commit, label, glyphs) {
  const button = ([own, d]) => {
    const settings = { type: "button", class: "button quiet", "aria-label": `${label} ${own}`, title: own, "aria-pressed": own === value };
    return make("button", { ...settings, onclick: () => commit(own) }, glyph(d));
  };
  return make("div", { class: "segments", role: "group", "aria-label": label }, Object.entries(glyphs).map(button));
}
