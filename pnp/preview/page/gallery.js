// The shelves. A deck is set in blocks of whole rows, and only the blocks near the view are filled: the others just
// keep their height. So the scroll bar spans the whole deck, and any card is one request away.

import { arrange, byId, fill, make, set } from "./dom.js";
import { drawFigure, measure, NARROWEST, shownSides } from "./figure.js";
import { askFor, store, subscribe } from "./store.js";
import { holdThumbnails } from "./thumbnail.js";
import { onView, recall, remember, view } from "./view.js";

const [ACROSS, DOWN, CAPTION] = [18, 20, 27]; // Pixels between figures and under a picture, as in page.css.
const BLOCK = 40; // Cards, about.
const LEAST_ASKED = 120;

const [table, gallery] = [byId("table"), byId("gallery")];
const sections = new Map();
let figures = new Map();
/** Each is `{ element, first, count, columns }`, where `first` counts all the matches before it. */
let blocks = [];
let arrangement = "";
/** Where to scroll to at the next drawing: the `match` at the top, the `share` of its row gone by, any `key` to focus. */
let destination = recall("scroll");
let filtered = false;

function sectionFor(shelf) {
  if (!sections.has(shelf.id)) sections.set(shelf.id, make("section", shelf.kind, make("hgroup"), make("div")));
  const section = sections.get(shelf.id);
  fill(section.firstChild, make("h2", "", shelf.title), make("p", "muted", shelf.caption));
  return section;
}

/** Only a deck's items are all of one size. Any other shelf is one block, whose rows the browser breaks. */
function gridOf(shelf, room) {
  if (!shelf.sides.length) return { columns: 0, length: shelf.matches, row: 60 };
  const { width, height } = measure(shownSides(shelf.sides), shelf.kind, room);
  const cell = Math.min(room, Math.max(width, NARROWEST));
  const columns = Math.max(1, Math.floor((room + ACROSS) / (cell + ACROSS)));
  return { columns, cell, length: columns * Math.ceil(BLOCK / columns), row: height + CAPTION + DOWN };
}

function drawShelf(shelf, first, room, drawn) {
  const section = sectionFor(shelf);
  const { columns, cell, length, row } = gridOf(shelf, room);
  const elements = [];
  for (let start = 0; start < shelf.matches; start += length) {
    const count = Math.min(length, shelf.matches - start);
    const element = section.lastChild.children[elements.length] ?? make("div", "items");
    const known = start >= shelf.offset && start + count <= shelf.offset + shelf.items.length;
    const items = known ? shelf.items.slice(start - shelf.offset, start - shelf.offset + count) : [];
    for (const item of items) drawn.set(item.key, drawFigure(item, shelf.kind, cell ?? room, figures.get(item.key)));
    arrange(element, items.map((item) => drawn.get(item.key)));
    const height = known ? "" : `${Math.ceil(count / (columns || 1)) * row}px`;
    elements.push(set(element, { style: { height, "--columns": columns, "--cell": `${cell ?? 0}px` } }));
    blocks.push({ element, first: first + start, count, columns });
  }
  arrange(section.lastChild, elements);
  return section;
}

function draw() {
  const room = gallery.clientWidth;
  if (!room || view.edit) return;
  const { shelves, checking } = store.state;
  const now = String([room, view.size, view.backs, view.guides]);
  if (arrangement && arrangement !== now) destination ??= recall("scroll");
  const [focused, drawn, shown] = [document.activeElement, new Map(), shelves.filter((shelf) => shelf.matches)];
  [arrangement, blocks] = [now, []];
  let first = 0;
  arrange(gallery, shown.map((shelf) => drawShelf(shelf, (first += shelf.matches) - shelf.matches, room, drawn)));
  figures = drawn;
  if (focused !== document.activeElement && gallery.contains(focused)) focused.focus({ preventScroll: true });

  const narrowed = view.faulty && !view.search ? "Nothing here has a problem." : "Nothing matches.";
  byId("nothing").hidden = shown.length > 0 || (checking && !view.search);
  byId("nothing").textContent = shelves.length ? narrowed : "There is nothing to show yet.";
  travel();
  askForView();
}

/** How far a block's top lies below the top of the view, its height, and its rows. */
function lie({ element, count, columns }) {
  const { top, height } = element.getBoundingClientRect();
  return { top: top - table.getBoundingClientRect().top, height, rows: columns ? Math.ceil(count / columns) : 1 };
}

function travel() {
  const block = destination && blocks.find(({ first, count }) => destination.match < first + count);
  if (block) {
    const { top, height, rows } = lie(block);
    const row = block.columns ? Math.floor((destination.match - block.first) / block.columns) : 0;
    table.scrollTop += top + ((row + destination.share) * height) / rows;
  }
  figures.get(destination?.key)?.firstChild.focus({ preventScroll: true });
  // Until it is filled, a block's height is a guess.
  if (block ? block.element.childElementCount : !store.state.checking) destination = null;
}

function notePlace() {
  const block = blocks.find((each) => lie(each).top + lie(each).height > 0);
  if (!block || destination || view.edit) return;
  const { top, height, rows } = lie(block);
  const passed = (-top / height) * rows;
  const row = Math.max(0, Math.floor(passed));
  remember("scroll", table.scrollTop ? { match: block.first + row * block.columns, share: passed - row } : null);
}

function askForView() {
  const reach = table.clientHeight;
  const near = blocks.filter((block) => {
    const { top, height } = lie(block);
    return top < 2 * reach && top + height > -reach;
  });
  if (!near.length || view.edit) return;
  const [all, end] = [blocks.at(-1), near.at(-1)].map(({ first, count }) => first + count);
  const offset = all <= LEAST_ASKED ? 0 : near[0].first;
  askFor(offset, Math.max(LEAST_ASKED, end - offset));
}

/** Brings an item into view and gives it the focus, as when the close-up ends far from where it began. */
export function reveal(key, match) {
  const button = figures.get(key)?.firstChild;
  if (button) return button.focus();
  destination = { match, share: -0.05, key };
  draw();
}

subscribe(() => {
  if (filtered) table.scrollTop = 0;
  filtered = false;
  draw();
});
onView((changed) => {
  holdThumbnails(Boolean(view.open || view.edit));
  if (["search", "shelf", "faulty"].some((name) => changed.has(name))) {
    [filtered, destination] = [true, null];
    remember("scroll", null);
    askFor(0, LEAST_ASKED);
  } else if (changed.has("edit") && view.edit) destination ??= recall("scroll");
  else if (["guides", "backs", "size"].some((name) => changed.has(name))) draw();
});
holdThumbnails(Boolean(view.open || view.edit));
table.onscroll = () => {
  notePlace();
  askForView();
};
new ResizeObserver(() => arrangement && !arrangement.startsWith(`${gallery.clientWidth},`) && requestAnimationFrame(draw)).observe(table);
