/** A template's variables, as the panel shows them when nothing is selected. */

import { make } from "../dom.js";
import { wordsFor } from "./fields.js";
import { bodyOf, isFormula, typedAs } from "./formulas.js";
import { chooser } from "./inputs.js";
import { session } from "./session.js";
import { stock } from "./stock.js";

/** The variables of `templates/cards/columns.toml` that one column can fill. */
const SLOTS = ["title", "kind", "badge", "art", "icon", "text", "flavour", "small_print"].map((name) => `vars.${name}`);

const bindingOf = ({ value }, bindings) => bindings.find(({ expression }) => bodyOf(expression) === bodyOf(value));

/** The keys of the variables: `slots` for a menu of columns, `plain` values, and those that are `worked` out. */
export function sortedVariables({ keys, bindings }) {
  const names = Object.keys(keys).filter((key) => key.startsWith("vars."));
  const automatic = bindings.length > 0 && SLOTS.every((key) => key in keys);
  const isSlot = (entry) => entry.value === "" || bindingOf(entry, bindings) || (entry.bundled && entry.result !== undefined);
  const slots = automatic ? SLOTS.filter((key) => isSlot(keys[key])) : [];
  const rest = names.filter((key) => !slots.includes(key));
  return { slots, plain: rest.filter((key) => !isFormula(keys[key].value)), worked: rest.filter((key) => isFormula(keys[key].value)) };
}

export function controlFor({ value }) {
  if (typeof value === "string") return value.startsWith("#") || value in stock.colours ? "colour" : "line";
  return value?.stops ? "paint" : ({ number: "number", boolean: "switch" }[typeof value] ?? "list");
}

/** A menu of what a slot shows, with what that is on this card. `commit` takes the keys to set. */
export function slotField(key, entry, commit) {
  const { bindings } = session.plan;
  const options = [[null, "Automatic"], ["", "Nothing"], ...bindings.map(({ expression, label }) => [expression, label])];
  const now = entry.bundled ? null : (bindingOf(entry, bindings)?.expression ?? "");
  const header = (value) => value && bindingOf({ value }, bindings).label.replace("Column: ", "");
  const choose = (value) => commit({ [key]: value, ...(key === "vars.badge" && { "vars.badge_label": header(value) }) });
  const shown = typedAs(entry.result).replace(/<\/?[a-z]+>/g, "");
  return make(
    "div",
    { class: "field is-set", "data-key": key },
    make("span", { class: "name", title: `${key} · ${entry.place}` }, wordsFor(key)),
    make("div", "control", chooser(now, choose, `${wordsFor(key)} from`, options), shown && make("small", { class: "result", title: shown }, shown)),
  );
}
