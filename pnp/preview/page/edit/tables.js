/**
 * The two keys that hold keys of their own: `then`, a text's further paragraphs, and `low`, for the low-ink edition.
 * Each is drawn as fields for the keys that it has, with a menu of those that it could have.
 */

import { iconButton, make } from "../dom.js";
import { field, wordsFor } from "./fields.js";
import { GLYPHS } from "./glyphs.js";
import { menu } from "./popup.js";

/** `change(key, value, merge)` saves one key of `table`. The keys in `always` show even where they are not set. */
function tableFields(table, controls, change, { prefix, always = [], usual }) {
  const row = (control) => {
    const entry = control.key in table ? { value: table[control.key] } : undefined;
    const own = { ...control, default: usual(control) };
    return field(own, entry, (value, merge) => change(control.key, value, merge), { prefix });
  };
  const [shown, others] = [true, false].map((wanted) => controls.filter(({ key }) => (key in table || always.includes(key)) === wanted));
  const rows = make("div", "rows", shown.map(row));
  // A key is written only once it is given a value.
  const reveal = (control) => () => rows.appendChild(row(control)).querySelector("input, textarea, select, button").focus();
  const offer = (event) => menu(event.currentTarget, "Keys", others.map((control) => ({ label: wordsFor(control.key), act: reveal(control) })));
  return [rows, make("button", { type: "button", class: "link", "aria-label": `${prefix}: add a key`, onclick: offer }, "Add a key…")];
}

/** What holds where a table does not say: the element's own value. */
function ownValue(element, { key, default: usual }) {
  const entry = element.keys[key];
  return key === "text" || !entry ? usual : (entry.colour ?? entry.result ?? entry.value);
}

/** `commit(keys, merge)` saves keys of the element. */
export function paragraphFields(element, controls, commit) {
  const paragraphs = element.keys.then?.value ?? [];
  const own = controls.filter(({ key }) => controls.find((control) => control.key === "then").choices.includes(key));
  const save = (then, merge) => commit({ then: then.length || element.bundled ? then : null }, merge);
  const paragraph = (table, index) => {
    const prefix = `Paragraph ${index + 2}`;
    const change = (key, value, merge) => save(paragraphs.with(index, Object.fromEntries(Object.entries({ ...table, [key]: value }).filter(([, kept]) => kept !== null))), merge);
    return [
      make("h3", "", prefix, iconButton(`Remove ${prefix.toLowerCase()}`, GLYPHS.clear, () => save(paragraphs.toSpliced(index, 1)))),
      tableFields(table, own, change, { prefix, always: ["text"], usual: (control) => ownValue(element, control) }),
    ];
  };
  const add = make("button", { type: "button", class: "link", onclick: () => save([...paragraphs, { text: "More text", italic: true }]) }, "Add a paragraph");
  return make("div", "nested", paragraphs.map(paragraph), add);
}

/** As `paragraphFields`. */
export function lowInkFields(element, controls, commit) {
  const own = controls.filter(({ key }) => !["then", "low", "compare"].includes(key));
  const fields = tableFields(element.keys.low?.value ?? {}, own, (key, value, merge) => commit({ [`low.${key}`]: value }, merge), {
    prefix: "Low ink",
    usual: (control) => ownValue(element, control),
  });
  return make("div", "nested", make("p", "muted", "Keys for the low-ink edition alone. With none, pnp converts the element by itself."), fields);
}
