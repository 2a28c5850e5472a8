/** One row of the panel: a key's name, the control that the schema gives it, and a menu of what else it can be. */

import { iconButton, make } from "../dom.js";
import { bodyOf, holdsFormula, isFormula, typedAs } from "./formulas.js";
import { GLYPHS } from "./glyphs.js";
import { checkbox, chooser, isOn, read, readList, segments, textInput } from "./inputs.js";
import { colourInput, effectInput, gradientInput, swatch, toGradient } from "./paints.js";
import { menu } from "./popup.js";
import { session } from "./session.js";
import { bindingEntries, pickIcon, pickPicture, stock } from "./stock.js";

const WORDS = {
  upper: "Capitals", valign: "Vertical", min_size: "Shrinks to", stroke_width: "Line width", d: "Path data", file: "Picture",
  when: "Shown", compare: "Reprints", radius: "Corners",
};
const STEPS = { length: 0.5, "type-size": 0.5, rotate: 1, stroke_width: 0.05, tracking: 0.01, leading: 0.05, opacity: 0.05, zoom: 0.05 };
const UNITS = { length: "mm", "type-size": "pt", rotate: "°", radius: "mm", padding: "mm", dash: "mm" };
const SEGMENTS = {
  align: { left: "M4 5h12M4 10h7M4 15h10", centre: "M4 5h12M6.5 10h7M5 15h10", right: "M4 5h12M9 10h7M6 15h10", justify: "M4 5h12M4 10h12M4 15h12" },
  valign: { top: "M4 4h12M7 8h6M7 11h6", middle: "M3 10h1M16 10h1M7 8.5h6M7 11.5h6", bottom: "M4 16h12M7 9h6M7 12h6" },
};
const BINDS = ["words", "picture", "icon"];

export const wordsFor = (key) => WORDS[key] ?? key.replace(/^vars\./, "").replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());

const finder = (label, open) => iconButton(label, GLYPHS.search, (event) => open(event.currentTarget));
const asText = (text) => (text === "" ? null : text);

/** The control for a value that is no expression. */
function plainInput({ key, control, choices, range, default: usual }, value, commit, { label, placeholder, own }) {
  const typed = (options) => textInput(value, commit, { label, placeholder, range, ...options });
  const now = value ?? usual;
  switch (control) {
    case "switch":
      return checkbox(now, commit, label);
    case "choice":
      return key in SEGMENTS ? segments({ start: "left", end: "right", center: "centre" }[now] ?? now, commit, label, SEGMENTS[key]) : chooser(now, commit, label, choices);
    case "font":
      return chooser(now, commit, label, Object.entries(stock.fonts).map(([name, family]) => [name, name === family ? name : `${name} (${family})`]));
    case "paint":
      return value && typeof value === "object" ? gradientInput(value, commit, label) : colourInput(value, commit, label, { more: toGradient(value), placeholder: placeholder || (key === "colour" ? "ink" : "none") });
    case "colour":
      return colourInput(value, commit, label);
    case "shadow":
    case "outline":
      return effectInput(control, value ?? null, commit, label, own ? null : "none");
    case "icon":
      return [typed({ parse: asText }), finder("Search icons", (anchor) => pickIcon(anchor, commit))];
    case "picture":
      return [typed({ parse: asText }), finder("Choose a picture", (anchor) => pickPicture(anchor, commit))];
    case "words":
      return typed({ lines: true, parse: Array.isArray(value) ? readList : (text) => text });
    case "list":
      return typed({ parse: readList, step: 0.5, mono: holdsFormula(value) });
    case "line":
      return typed({ parse: asText });
    default:
      return typed({ step: STEPS[key] ?? STEPS[control] ?? 0.1 });
  }
}

function formulaInput({ control }, { value, result, colour }, commit, label) {
  const parse = control === "words" ? (text) => text : control === "list" ? readList : (text) => ({ true: true, false: false })[text.trim()] ?? read(text);
  const paints = control === "paint" || control === "colour";
  const shown = typeof result === "number" ? String(+result.toFixed(2)) : typedAs(result) || "nothing";
  return [
    paints && swatch(value, commit, label, { worked: colour, more: control === "paint" && toGradient(value) }),
    textInput(value, commit, { label, parse, lines: true, mono: true }),
    control === "icon" && finder("Search icons", (anchor) => pickIcon(anchor, commit)),
    control === "picture" && finder("Choose a picture", (anchor) => pickPicture(anchor, commit)),
    result !== undefined && !paints && make("small", { class: "result", title: `An expression. Here it gives: ${shown}` }, `= ${shown}`),
  ];
}

/** The menu of columns beside a text, a picture or an icon. */
function binder(entry, commit, label) {
  const { bindings } = session.plan;
  const bound = bindings.find(({ expression }) => bodyOf(expression) === bodyOf(entry?.value));
  const other = isFormula(entry?.value) && !bound ? [[entry.value, "An expression"]] : [];
  const fixed = isFormula(entry?.value) ? typedAs(entry.result) : (entry?.value ?? "");
  const options = [[fixed, "The same on all"], ...other, ...bindings.map((binding) => [binding.expression, binding.label])];
  return make("div", "binder", chooser(bound?.expression ?? entry?.value ?? "", commit, `${label} from`, options));
}

function openMenu(anchor, control, entry, commit, options) {
  const { value, result } = entry ?? {};
  const plain = result ?? control.default ?? "";
  const write = () => {
    const start = value ?? options.placeholder ?? control.default ?? "";
    const body = control.control === "switch" ? isOn(start) : typeof read(String(start)) === "number" ? start : JSON.stringify(start);
    const input = textInput("", commit, { label: options.label, lines: true, mono: true });
    anchor.parentElement.querySelector(".control").replaceChildren(input);
    input.value = `{{ ${body} }}`;
    input.focus();
    input.setSelectionRange(3, input.value.length - 3);
  };
  const columns = ["shadow", "outline"].includes(control.control) ? null : bindingEntries(commit);
  menu(anchor, options.label, [
    entry && options.own && { label: "Clear", note: "Takes the key out", act: () => commit(null) },
    isFormula(value) && { label: "Use its value here", note: typedAs(plain), act: () => commit(plain) },
    columns && !isFormula(value) && { label: "Write an expression", note: "{{ … }}", act: write },
    ...(columns ?? []),
  ]);
}

/**
 * `entry` is the key as the plan has it, or undefined where it is not set; `commit(value, merge)` saves a new value.
 * `placeholder` stands in a field that is not set. With `mixed`, the selected elements differ in it. `prefix` tells its
 * controls from those of the same key elsewhere in the panel.
 */
export function field(control, entry, commit, { placeholder, mixed, prefix } = {}) {
  const words = wordsFor(control.key);
  const label = prefix ? `${prefix}: ${words}` : words;
  const usual = Array.isArray(control.default) ? control.default.join(", ") : typeof control.default === "object" ? "" : typedAs(control.default);
  const options = { label, placeholder: mixed ? "Mixed" : (placeholder ?? usual), own: !entry?.bundled };
  const formula = isFormula(entry?.value);
  const unit = !formula && typeof entry?.value !== "string" && (UNITS[control.key] ?? UNITS[control.control]);
  const more = iconButton(`More for ${label}`, GLYPHS.more, (event) => openMenu(event.currentTarget, control, entry, commit, options));
  more.classList.add("more");
  return make(
    "div",
    { class: `field ${control.control}-field${formula ? " is-formula" : ""}${entry ? " is-set" : ""}`, "data-key": control.key },
    make("span", { class: "name", title: [control.key, entry?.place].filter(Boolean).join(" · ") }, words, formula && make("i", { title: "An expression" }, "ƒ")),
    make(
      "div",
      { class: "control", "data-unit": unit || null },
      BINDS.includes(control.control) && session.plan.bindings.length > 0 && binder(entry, commit, label),
      formula ? formulaInput(control, entry, commit, label) : plainInput(control, entry?.value, commit, options),
    ),
    more,
  );
}
