/** The editor's entry: it lays out the parts in #editor, and keeps them in step with the view and the game. */

import { byId, diagnostic, fill, make, set } from "../dom.js";
import { store, subscribe } from "../store.js";
import { onView, recall, remember, setView, view } from "../view.js";
import { viewport } from "./canvas.js";
import { cardPane } from "./files/main.js";
import { pressed } from "./keyboard.js";
import { layers } from "./layers.js";
import { dismiss, noticeBar } from "./notice.js";
import { panel, showPanel } from "./panel.js";
import { follow, named, onSession, select, selected, session } from "./session.js";
import { restock } from "./stock.js";
import { refreshStrip, strip } from "./strip.js";
import { showHelp, showToolbar, toolbar } from "./toolbar.js";

const MOST_PROBLEMS = 12;

await new Promise((loaded) => document.head.append(make("link", { rel: "stylesheet", href: "/edit/editor.css", onload: loaded, onerror: loaded })));

const problems = make("section", { class: "problems", "aria-label": "Problems" });
const blocked = make("div", { class: "blocked", role: "alert", hidden: true });
/** The panes beside the canvas, by their tabs. */
const panes = { Design: make("div", "pane", panel), Card: make("div", "pane", cardPane) };
const tabs = Object.keys(panes).map((name) => make("button", { type: "button", class: "button quiet", onclick: () => showPane(name) }, name));

fill(
  set(byId("editor"), "editor"),
  toolbar,
  make("div", "stage", viewport.element, blocked, noticeBar),
  make("aside", "outline-pane", make("h2", "eyebrow", "Layers"), layers, problems),
  make("aside", { class: "inspector", "aria-label": "Panel" }, make("div", "pane-tabs", tabs), Object.values(panes)),
  strip,
);

function showPane(shown) {
  Object.entries(panes).forEach(([name, pane], index) => {
    pane.hidden = name !== shown;
    set(tabs[index], { "aria-pressed": name === shown });
  });
}

function inspect() {
  showPane("Design");
  panel.querySelector("details[open] :is(textarea, input)")?.select();
}

/** What a double click means: the cell that a text prints, or else the element's keys. */
function editWords() {
  const [element] = selected();
  if (element?.type !== "text" || !element.columns.length || store.state.open?.shelf?.kind !== "cards") return element && inspect();
  showPane("Card");
  const cells = () => [...cardPane.querySelectorAll("[data-column]")];
  const focus = () => cells().find((input) => element.columns.includes(input.dataset.column))?.focus();
  if (cells().length) return focus();
  new MutationObserver((_, watcher) => [focus(), watcher.disconnect()]).observe(cardPane, { childList: true });
}

/** Those of this face, which lead to their elements; then the errors of the rest of the game. */
function showProblems() {
  const own = (session.plan?.elements ?? []).flatMap((element) => element.problems.filter((found) => found.severity !== "note").map((found) => ({ element, found })));
  const entry = ({ element, found }) =>
    make("button", { type: "button", onclick: () => select([named(element.name)]) }, diagnostic({ ...found, message: `${element.label}: ${found.message}`, hint: null }));
  const others = store.state.diagnostics.filter((found) => blocked.hidden && found.severity === "error" && !own.some((each) => each.found.code === found.code));
  const entries = [...own.map(entry), ...others.map((found) => diagnostic(found, true))].slice(0, MOST_PROBLEMS);
  if (entries.map((node) => node.textContent).join("") !== problems.textContent) fill(problems, entries);
}

function showBlocked({ item, stale }, side) {
  const errors = store.state.diagnostics.filter((found) => found.severity === "error").slice(0, 2);
  const reason = stale
    ? [make("b", "", "This is shown as it last was."), " Mend the file to go on editing.", errors.map((found) => diagnostic(found, true))]
    : !item
      ? "The game has no such item now."
      : !side.editable && "The canvas edits cards, tiles, pieces and the panels of boxes. This one's look is set in the game's files.";
  fill(blocked, reason).hidden = !reason;
}

let stocked = null;

function draw() {
  const { open, revision } = store.state;
  if (!view.edit || open?.key !== view.edit) return;
  const sides = open.item?.sides ?? [];
  const side = sides.find(({ name }) => name === view.side) ?? sides.find(({ editable }) => editable) ?? sides[0];
  if (side && side.name !== (view.side || sides[0].name)) return setView({ side: side.name });
  // The strip has its room before its cards, so that the canvas does not jump under the pointer.
  strip.hidden = open.shelf?.kind !== "cards";
  tabs[0].parentElement.hidden = strip.hidden;
  if (strip.hidden) showPane("Design");
  viewport.guides = view.guides;
  if (side) viewport.show(side, open.item.name);
  else viewport.clear();
  showToolbar(open, side);
  showBlocked(open, side);
  showProblems();
  follow(revision);
}

/** What can wait until the canvas has its picture. */
async function catchUp() {
  const wanted = `${store.state.revision} ${store.state.checking} ${view.edit} ${view.side}`;
  if (!view.edit || stocked === wanted || !session.plan || session.plan.revision < store.state.revision) return;
  stocked = wanted;
  if (await restock()) showPanel();
  refreshStrip();
}

let drawn = "";
const whenDrawn = () => drawn === viewport.side?.picture && catchUp();
viewport.addEventListener("drawn", () => {
  drawn = viewport.side.picture;
  catchUp();
});

let restored = false;
onSession((what) => {
  if (what === "outlines") return;
  if (what === "selection" && session.selection.length) showPane("Design");
  if (what === "plan") showProblems();
  if (what === "plan") whenDrawn();
  if (!restored && session.plan) {
    restored = true;
    const { item, names, camera } = recall("editor") ?? {};
    if (item !== view.edit) return;
    viewport.camera = camera;
    select(names.map(named));
  }
});

subscribe(() => {
  draw();
  whenDrawn();
});
onView((changed) => {
  if (changed.has("edit") || changed.has("side")) dismiss();
  if (!view.edit) return viewport.clear();
  draw();
  if (changed.has("edit") && !byId("editor").contains(document.activeElement)) viewport.element.focus({ focusVisible: false });
});
viewport.element.addEventListener("dblclick", editWords);
addEventListener("keydown", (event) => view.edit && pressed(event, { inspect, help: showHelp }));
addEventListener("pagehide", () => remember("editor", { item: view.edit, names: session.selection, camera: viewport.camera }));
showPane("Design");
await restock();
