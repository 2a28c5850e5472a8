/** The pane with the open card's cells, which are saved to its list as they are typed. */

import { arrange, fill, iconButton, make, set } from "../../dom.js";
import { refresh, step, store, subscribe } from "../../store.js";
import { setView, view } from "../../view.js";
import { Refusal, ask, edit, sentences } from "../client.js";
import { undo } from "../commands.js";
import { TYPES } from "../glyphs.js";
import { dismiss, notify } from "../notice.js";
import { inTurn } from "../session.js";
import { chooseFile } from "./assets.js";

const PAUSE = 400; // Milliseconds without typing, after which a cell is saved.

export const cardPane = make("div", "cells");

/** What /cells last said of the open card, with its `key`, and its `fields` by column. */
let card = null;

/** Saves `{column: text}` on the open card. It must be called in a turn, and rejects with a Refusal. */
export async function setCells(cells, label, merge) {
  await load();
  if (!card?.cells) throw new Refusal(card?.read_only ?? { message: "this is no card of a list" });
  return change(card, { op: "cells", line: card.line, cells }, label, merge);
}

/** The column for the open card's picture, which the list may not have yet; or null where it has no cells to change. */
export async function artColumn() {
  await load();
  return card?.cells ? card.art : null;
}

async function change(own, operation, label, merge) {
  const saved = await edit([{ deck: own.deck, ...operation }], { revision: own.revision, label, merge });
  own.revision = saved.revision;
  await refresh();
  return saved;
}

function field(own, { key, label }) {
  const input = make(key === "count" ? "input" : "textarea", { rows: 1, "aria-label": label, "data-column": key, inputmode: key === "count" && "numeric" });
  let timer = 0;
  const commit = () => {
    clearTimeout(timer);
    return inTurn(async () => {
      const text = input.value.trim();
      if (text === input.defaultValue) return;
      await change(own, { op: "cells", line: own.line, cells: { [key]: text } }, `Set ${label}`, `cell ${own.key} ${key}`).catch((error) => {
        set(input, { "aria-invalid": true });
        throw error;
      });
      input.defaultValue = text;
      dismiss();
      if (key === "count" && !store.state.open?.item) notify("With no copies it is left out, but its row stays in the list.", { actions: { Undo: undo } });
    });
  };
  input.onchange = commit;
  input.oninput = () => {
    clearTimeout(timer);
    set(input, { "aria-invalid": null });
    if (key !== "count") timer = setTimeout(commit, PAUSE); // On the way to 10 copies, it must not be left out.
  };
  input.onkeydown = (event) => {
    if (event.key === "Escape") Object.assign(set(input, { "aria-invalid": null }), { value: input.defaultValue });
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    commit();
  };
  const choose = iconButton(`Choose a picture for ${label}`, TYPES.image, () => chooseFile("picture", (name, merge) => inTurn(() => setCells({ [key]: name }, `Set ${label}`, merge))));
  return { input, choose, node: make("div", "cell", make("label", "", make("span", "", label), input), choose) };
}

/** Typing that is not yet saved is left alone. */
function showText({ input, choose }, { key, text }) {
  if (input.value.trim() === input.defaultValue && text !== input.defaultValue) input.value = input.defaultValue = text;
  choose.hidden = key !== card.art && !/\.(png|jpe?g|webp|avif|svg)$/i.test(text);
}

function addCard(copying) {
  inTurn(async () => {
    await load();
    const cells = Object.fromEntries(copying ? card.cells.map(({ key, text }) => [key, text]) : []);
    await change(card, { op: "add-card", after: card.line, cells }, copying ? "Duplicate card" : "Add card");
    setView({ search: "", faulty: false }); // It must be the next one.
    step(1);
    await refresh();
    await load();
    cardPane.querySelector('[data-column="name"]')?.select();
  });
}

function removeCard() {
  inTurn(async () => {
    await load();
    const [own, { item, before, of }] = [card, store.state.open];
    if (of > 1) step(before + 1 < of ? 1 : -1);
    await refresh();
    const back = () => setView({ edit: own.key });
    await change(own, { op: "remove-card", line: own.line }, `Remove ${item.name}`).catch((error) => {
      back();
      throw error;
    });
    notify(`“${item.name}” is removed.`, { actions: { Undo: () => undo().then(back) } });
  });
}

function addColumn(event) {
  event.preventDefault();
  const header = event.target.elements[0].value.trim();
  inTurn(async () => {
    await setCells({ [header]: "" }, `Add the column ${header}`);
    event.target.reset();
    await load();
    [...cardPane.querySelectorAll("[data-column]")].at(-1).focus();
  });
}

const button = (words, onclick) => make("button", { type: "button", class: "button", onclick }, words);
const place = make("p", "muted place");
const actions = make("div", "actions", button("New card", () => addCard(false)), button("Duplicate", () => addCard(true)), button("Remove", removeCard));
const columnForm = make(
  "form",
  { onsubmit: addColumn },
  make("input", { "aria-label": "Header of a new column", placeholder: "New column", required: true }),
  make("button", "button", "Add"),
);

async function load() {
  const key = view.edit;
  const answer = key.startsWith("deck:") ? await ask(`/cells?${new URLSearchParams({ item: key })}`).catch(() => null) : null;
  if (key !== view.edit || (card?.key === key && answer && answer.revision < card.revision)) return;
  card = answer && Object.assign(card?.key === key ? card : { key, fields: new Map() }, { cells: null, read_only: null }, answer);
  if (!card) return fill(cardPane);
  fill(place, card.place);
  if (card.read_only) {
    const facts = (store.state.open?.item?.fields ?? []).map(([column, text]) => [make("dt", "muted", column), make("dd", "", text)]);
    return fill(cardPane, make("p", "diagnostic note", sentences(card.read_only.message, card.read_only.hint)), make("dl", "", facts), place);
  }
  const rows = card.cells.map((cell) => {
    if (!card.fields.has(cell.key)) card.fields.set(cell.key, field(card, cell));
    showText(card.fields.get(cell.key), cell);
    return card.fields.get(cell.key).node;
  });
  arrange(cardPane, [actions, ...rows, columnForm, place]);
}

// While the pane is out of sight it asks for nothing, which keeps a drag quick.
let shown = "";
function follow() {
  const wanted = `${view.edit} ${store.state.revision}`;
  if (!cardPane.offsetParent || wanted === shown || store.state.open?.key !== view.edit) return;
  shown = wanted;
  load();
}

subscribe(follow);
new ResizeObserver(follow).observe(cardPane);
