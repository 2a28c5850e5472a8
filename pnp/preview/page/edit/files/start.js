/** The start screen of a bare list: how it was read, the controls that correct that, and a game folder with a look. */

import { counted, diagnostic, fill, make, set } from "../../dom.js";
import { refresh } from "../../store.js";
import { recall, remember, view } from "../../view.js";
import { ask, sentences, write } from "../client.js";
import { choice, labelled, refusalBox, sheet } from "./sheet.js";

const OWN_CHOICE = "\0"; // No header can be this.
const MOST_NOTES = 6;
const SHOWN_BY_CONTROLS = ["list-read", "guessed-name", "doubtful-count", "skipped-sheet"];

const [why, reading, looks, failure] = [make("p", "diagnostic note"), make("section"), make("div", { class: "looks", role: "radiogroup", "aria-label": "Look" }), make("div")];
const title = make("input", { required: true, maxlength: 200 });
const folder = make("input", { required: true, maxlength: 80, spellcheck: "false" });
const submit = make("button", { class: "button primary" }, "Make the folder and start designing");
const copying = make("p", "muted");
let dialog = null;

function build() {
  const later = make("button", { type: "button", class: "button", onclick: () => dialog.close() }, "Just look at the cards");
  const making = make("section", "", make("h3", "", "Choose a look to start from"), looks, make("div", "options", labelled("The game’s title", title), labelled("Folder", folder)), copying);
  const form = make("form", { onsubmit: makeFolder }, make("div", "body", why, reading, making), make("footer", "", failure, later, submit));
  return set(sheet("start", "Start from your list", form), { onclose: () => remember("started", true) });
}

/** Opens it once in each tab, and whenever an edit needs a folder. */
export function offerStart() {
  if (!recall("started") && !view.edit) openStart();
  addEventListener("refused", ({ detail }) => detail.code === "bare-list" && openStart("A list alone has nowhere to keep a design or a picture. Give it a folder first."));
}

export async function openStart(reason = "") {
  dialog ??= build();
  fill(why, reason).hidden = !reason;
  await attempt(() => ask("/start"));
  if (!dialog.open) dialog.showModal();
}

async function attempt(asking) {
  fill(failure);
  try {
    show(await asking());
  } catch (error) {
    fill(failure, refusalBox(error));
  }
}

function show(start) {
  if (!start.bare) return location.reload();
  const focused = reading.contains(document.activeElement) && document.activeElement.name;
  const notes = start.diagnostics.filter((found) => found.severity === "error" || !SHOWN_BY_CONTROLS.includes(found.code));
  fill(reading, make("h3", "", `How ${start.path.split(/[\\/]/).at(-1)} was read`), corrections(start), start.decks.map(sample), notes.slice(0, MOST_NOTES).map((found) => diagnostic(withoutFlags(found))));
  [...reading.querySelectorAll("[name]")].find((control) => control.name === focused)?.focus();
  showLooks(start);
  title.defaultValue = start.title;
  folder.defaultValue = start.folder ?? "";
  fill(copying, "The folder is made beside your list, with the cards as CSV and the art that they use. From then on you edit that copy, and your list stays as it is.");
  submit.disabled = !start.decks.length || start.diagnostics.some((found) => found.severity === "error");
}

/** The controls here do what a hint would have an option do. */
const withoutFlags = (found) => ({ ...found, hint: /--(sheet|no-header|\w+-column)/.test(found.hint) ? null : found.hint });

function corrections({ asked, decks, sheets }) {
  const again = (changes) => attempt(() => write("/start/read", { ...asked, ...changes }).finally(refresh));
  const headers = [...new Set(decks.flatMap((deck) => deck.columns.map((column) => column.label)))];
  const role = (what, words, none) => {
    const [key, made] = [`${what}_column`, decks.map((deck) => deck.choices[what])];
    const taken = [...new Set(made.map((each) => each.chosen ?? none ?? "None"))].join(", ");
    const named = [...new Set([...headers, asked[key]])].filter(Boolean).map((header) => [header, header]);
    const options = [[OWN_CHOICE, asked[key] === null && taken ? `${taken} (pnp’s choice)` : "Let pnp choose"], ...(none ? [["", none]] : []), ...named];
    const onchange = ({ target }) => again({ [key]: target.value === OWN_CHOICE ? null : target.value });
    const doubt = made.find((each) => !each.sure);
    const note = asked[key] === null && sentences((doubt ?? made[0])?.why, doubt?.runner_up && `please check: it might be ${doubt.runner_up}`);
    return set(labelled(words, choice({ name: key, onchange }, options, asked[key] ?? OWN_CHOICE), note), { "data-doubt": Boolean(doubt) });
  };
  const read = asked.sheets.length ? asked.sheets : decks.map((deck) => deck.sheet);
  const tick = (name, words, checked, changes, disabled) => make("label", "switch", make("input", { type: "checkbox", name, checked, disabled, onchange: () => again(changes) }), words);
  const sheetTick = (name) => {
    const on = read.includes(name);
    return tick(`sheet ${name}`, name, on, { sheets: sheets.filter((other) => (other === name ? !on : read.includes(other))) }, on && read.length === 1);
  };
  return [
    make("div", "options", role("name", "Each card’s title"), role("count", "How many copies", "One of each")),
    make(
      "div",
      "ticks",
      sheets.length > 1 && make("div", { role: "group", "aria-label": "Sheets" }, make("span", "muted", "Sheets to print"), sheets.map(sheetTick)),
      tick("header", "The first row names the columns", asked.header, { header: !asked.header, name_column: null, count_column: null }),
    ),
  ];
}

function sample({ title, cards, rows, form, columns, sample }) {
  const roles = { name: "Title", count: "Copies" };
  const cell = (tag, { key }, ...children) => make(tag, key in roles && "role", children);
  const head = columns.map((column) => cell("th", column, column.label, column.key in roles && [" ", make("span", "", roles[column.key])]));
  const body = sample.map((texts) => make("tr", "", texts.map((text, at) => cell("td", columns[at], text))));
  return make(
    "figure",
    "",
    make("figcaption", "", make("b", "", `${title}: ${counted(cards, "card")}`), ` from ${counted(rows, "row")}`, make("span", "muted", ` · ${form}`)),
    make("div", { tabindex: 0, role: "group", "aria-label": `The first rows of ${title}` }, make("table", "", make("tr", "", head), body)),
  );
}

function showLooks({ looks: names, template, revision, decks }) {
  const chosen = looks.querySelector(":checked")?.value ?? "";
  const look = (name) => {
    const words = name ? name[0].toUpperCase() + name.slice(1).replace("-", " ") : (template ?? "Automatic");
    const picture = make("img", { alt: "", src: `/start/look?${new URLSearchParams({ name, revision })}` });
    return make("label", "", make("input", { type: "radio", name: "look", value: name, checked: name === chosen, class: "visually-hidden" }), picture, words);
  };
  fill(looks, decks.length > 0 && ["", ...names].map(look));
}

async function makeFolder(event) {
  event.preventDefault();
  submit.disabled = true;
  try {
    await write("/start/folder", { name: folder.value.trim(), title: title.value, look: looks.querySelector(":checked")?.value || null });
    const [first] = (await ask("/state?limit=1")).shelves[0]?.items ?? [];
    history.replaceState(null, "", `#${new URLSearchParams({ edit: first?.key ?? "" })}`);
    location.reload();
  } catch (error) {
    fill(failure, refusalBox(error));
    submit.disabled = false;
  }
}
