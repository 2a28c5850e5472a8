/** Files that are dropped on the page. Each joins the game, and one that lands on the canvas or a cell is put to use. */

import { counted, fill, make, set } from "../../dom.js";
import { refresh, store } from "../../store.js";
import { view } from "../../view.js";
import { viewport } from "../canvas.js";
import { undo as takeBack } from "../client.js";
import { undo } from "../commands.js";
import { isFormula, rounded } from "../formulas.js";
import { notify } from "../notice.js";
import { elementsAt } from "../picking.js";
import { menu } from "../popup.js";
import { inTurn, load, named, save, selected, session, spotsOf } from "../session.js";
import { addFile, askForFiles, suits } from "./assets.js";
import { artColumn, setCells } from "./cells.js";

const LINGER = 9000;
const SLOW_BYTES = 2e6;
const KEYS = { picture: ["image", "file"], icon: ["icon", "icon"], font: ["text", "font"] };
const SHARES = { picture: 0.5, icon: 0.19 }; // Of the face's shorter side, that a new element's longer side takes.

const iconZone = make("span", "zone", "Drop here for an icon");
const hint = make("div", { class: "drop-hint", hidden: true }, make("div", "", make("span", "", "Drop a picture or a font anywhere"), iconZone));
const toast = make("div", { class: "edit-notice toast", "aria-live": "polite" });
document.body.append(hint, toast);
let timer = 0;

/** The editor's own notices show only over its canvas. */
function say(text, { actions, tone = "" } = {}) {
  if (view.edit) return notify(text, { actions, tone });
  fill(toast, make("div", tone, make("span", "", text)));
  clearTimeout(timer);
  timer = setTimeout(() => fill(toast), LINGER);
}

const carriesFiles = (event) => event.dataTransfer.types.includes("Files");

addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  hint.hidden = false;
  set(iconZone, { "data-over": event.target === iconZone });
});
addEventListener("dragleave", (event) => (hint.hidden ||= !event.relatedTarget));
addEventListener("pointermove", () => (hint.hidden ||= true)); // A drag that is called off may send no event.
addEventListener("drop", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  hint.hidden = true;
  take([...event.dataTransfer.files], event, event.target === iconZone);
});

/** The way without a pointer. */
export function chooseFiles({ currentTarget }) {
  const entry = (kind, label) => ({ label, act: () => askForFiles(kind, true, (files, event) => take(files, event, kind === "icon")) });
  menu(currentTarget, "Add files", [entry("picture", "Pictures"), entry("icon", "Icons"), entry("font", "Fonts")]);
}

function take(files, event, asIcon) {
  const taking = files.length === 1 ? dropOne(files[0], event, asIcon) : dropMany(files, asIcon);
  taking.catch((error) => say(error.words ?? String(error), { tone: "error" }));
}

const kindOf = (file, asIcon) => (suits(file, "font") ? "font" : asIcon ? "icon" : "picture");

async function dropMany(files, asIcon) {
  const [merge, faults] = [`files ${performance.now()}`, []];
  for (const file of files) await addFile(file, kindOf(file, asIcon), merge).catch((error) => faults.push(error.words));
  say([`Added ${counted(files.length - faults.length, "file")} to the game.`, ...faults.slice(0, 2)].join(" "), { tone: faults.length ? "warning" : "" });
}

async function dropOne(file, event, asIcon) {
  const column = event.target.closest?.(".cell")?.querySelector("[data-column]").dataset.column;
  const onCanvas = Boolean(view.edit && session.plan) && viewport.element.contains(event.target);
  const at = onCanvas ? viewport.toMm(event) : null;
  const under = at ? elementsAt(session.plan.drawn, spotsOf, at, 0) : [];
  const kind = kindOf(file, asIcon || column === "icon" || (under[0]?.type === "icon" && /\.svgz?$/i.test(file.name)));
  const [type, key] = KEYS[kind];
  if (file.size > SLOW_BYTES) say(`Adding ${file.name}…`);
  const { name, path, merge } = await addFile(file, kind);
  const [label, added] = [`Add ${file.name}`, path ? `Added ${path}.` : `The game has ${file.name} already.`];
  const toCell = (target, more) => inTurn(() => setCells({ [target]: name }, label, merge).then(() => say(`${added} It is this card’s ${kind}.`, { actions: { ...more, Undo: undo } })));
  // What a picture lies under is no picture's to replace, unless that one is a frame which a column fills.
  const filled = under.find((element) => element.type === type && element.columns.length);
  const texts = kind === "font" && at ? (under[0]?.type === "text" ? [under[0]] : selected().filter((element) => element.type === "text")) : [];
  const taking = kind === "font" ? texts : under.slice(0, 1).filter((element) => element.type === type);
  if (column && kind !== "font") return toCell(column);
  if (filled && kind !== "font") return toCell(filled.columns[0]);
  if (taking.length && taking.every((element) => !isFormula(element.keys[key]?.value))) {
    const operations = () => taking.map((element) => ({ op: "set", element: named(element.name).ref, keys: { [key]: name } }));
    return save(() => ({ operations: operations(), label, merge, done: () => say(added, { actions: { Undo: undo } }) }));
  }
  const art = kind === "picture" && at && awaitsArt(under) && (await artColumn());
  if (art) return toCell(art, { "Put it on every card": () => onEveryCard(file, at) });
  if (kind !== "font" && view.edit && session.plan && (at || kind === "icon")) return place(file, kind, { name, merge, label, added }, at);
  await refresh();
  return say(`${added} ${kind === "font" ? `It is in the list of fonts as ${name}.` : `A template or a cell can name it as ${name}.`}`);
}

const artElement = () => view.edit.startsWith("deck:") && session.plan.elements.find((element) => !element.hidden && /\{\{ (auto_)?art \}\}/.test(element.keys.file?.value));

/** Whether these elements stand in for a picture that the card has not got yet. Its words do not. */
function awaitsArt(under) {
  const art = artElement();
  if (!art || art.spots.some((spot) => !spot.empty) || !under.length) return false;
  return art.holder ? under.includes(art.holder) : !under.some((element) => element.type === "stack" || (element.type === "text" && element.id !== "initial"));
}

/** As a new element of the template, in the picture's own proportions. */
async function place(file, kind, { name, merge, label, added }, at) {
  const picture = kind === "picture" && (await createImageBitmap(file).catch(() => null));
  const shape = picture ? [picture.width, picture.height].map((side) => side / Math.max(picture.width, picture.height)) : [1, 1];
  return save(() => {
    const { size, scale } = session.plan;
    const [width, height] = shape.map((share) => rounded(share * Math.round((SHARES[kind] * Math.min(size.width, size.height)) / scale)));
    const within = (along, whole, length) => {
      const middle = along >= 0 && along <= whole ? along : whole / 2;
      return rounded(Math.max(0, Math.min(whole / scale - length, middle / scale - length / 2)), 1);
    };
    const [type, key] = KEYS[kind];
    const id = name.replace(/^.*\/|\.\w+$/g, "").toLowerCase();
    const keys = { id, type, left: within(at?.x, size.width, width), top: within(at?.y, size.height, height), width, height, [key]: name, ...(kind === "picture" && { fit: "contain" }) };
    const actions = { ...(kind === "picture" && artElement() && { "Make it this card’s art": () => asArt(file) }), Undo: undo };
    const done = () => say(`${added}${store.state.open?.shelf.kind === "cards" ? " It shows on every card with this template." : ""}`, { actions });
    return { operations: [{ op: "add", keys }], label, merge, done };
  });
}

function asArt(file) {
  inTurn(async () => {
    const column = await artColumn();
    if (!column) return say("This card’s list is read-only here. Name the picture in a column headed “art”, in the list’s own program.", { tone: "warning" });
    await takeBack();
    const { name, merge } = await addFile(file, "picture");
    return setCells({ [artElement().columns[0] ?? column]: name }, `Add ${file.name}`, merge);
  });
}

function onEveryCard(file, at) {
  inTurn(async () => {
    await takeBack();
    const { name, merge } = await addFile(file, "picture");
    await load();
    place(file, "picture", { name, merge, label: `Add ${file.name}`, added: `Added ${name}.` }, at); // It takes a turn of its own.
  });
}
