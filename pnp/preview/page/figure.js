// One item in the gallery: its sides, its name and its faults.

import { arrange, diagnostic, fill, make, set } from "./dom.js";
import { store } from "./store.js";
import { extent, thumbnail } from "./thumbnail.js";
import { linkTo, setView, view } from "./view.js";

const TRUE_SIZE = 96 / 25.4;
const SMALLER = { pages: 0.62, boxes: 0.62 };
const TALLEST = 0.66; // Of the window's height, which leaves the close-up the larger.
const BETWEEN_SIDES = 6; // Pixels, as in page.css.
export const NARROWEST = 96;

/** Those of an item's sides that the gallery shows. A net has its back on it already. */
export const shownSides = (sides) =>
  sides.filter((side, index) => !index || (view.backs && side.name === "back" && sides[0].name === "front"));

/** The `scale`, and the `width` and `height` in pixels, of `sides` side by side in no more than `room` pixels. */
export function measure(sides, kind, room) {
  const [across, down] = extent(sides[0], view.guides);
  const gaps = BETWEEN_SIDES * (sides.length - 1);
  const natural = TRUE_SIZE * view.size * (SMALLER[kind] ?? 1);
  const scale = Math.min(natural, (room - gaps) / (across * sides.length), (TALLEST * innerHeight) / down);
  return { scale, width: across * sides.length * scale + gaps, height: down * scale };
}

/** The side of an item that the editor should open, given the one in view; or undefined if it has none to edit. */
export function sideToEdit(item, name) {
  const sides = store.state.editable ? item.sides.filter((side) => side.editable) : [];
  return sides.find((side) => side.name === name) ?? sides[0];
}

/** A link into the editor. Its address is made afresh when it is followed, as the view may have changed since. */
export function editLink(item, side, link = make("a")) {
  const changes = { edit: item.key, side: side.name, open: "" };
  const onclick = () => link.setAttribute("href", linkTo(changes));
  return set(link, { href: linkTo(changes), "aria-label": `Edit ${item.name}`, onclick });
}

/** Draws an item as a figure, and returns it. Give it the `figure` that it made before, and it redraws that one. */
export function drawFigure(item, kind, room, figure = null) {
  figure ??= make("figure", "", make("button", "sides"), make("figcaption", "", make("span", "facts")), make("div"));
  const [button, caption, problems] = figure.children;
  const sides = shownSides(item.sides);
  const { scale, width } = measure(sides, kind, room);
  const name = item.name || "No name";
  const pictures = sides.map((side, index) =>
    thumbnail(side, { scale, guides: view.guides, name: index ? `Back of ${name}` : name }, button.children[index]),
  );
  arrange(button, pictures);
  button.onclick = ({ target }) => {
    setView({ open: item.key, side: pictures[1]?.contains(target) ? "back" : "" }, { push: true });
  };

  const facts = fill(
    set(caption.firstChild, { title: name }),
    make("span", "name", name),
    item.count > 1 && make("span", "muted", `×${item.count}`),
    item.line && kind === "cards" && !store.state.editable && make("span", "line muted", `line ${item.line}`),
  );
  const editable = sideToEdit(item, "");
  arrange(caption, editable ? [facts, fill(editLink(item, editable, caption.children[1]), "Edit")] : [facts]);

  const faults = item.diagnostics.filter((found) => found.severity !== "note");
  fill(set(problems, item.rechecking ? "rechecking" : ""), faults.slice(0, 3).map((found) => diagnostic(found, false)));
  const least = Math.min(room, faults.length ? 2 * NARROWEST : NARROWEST);
  return set(figure, { class: faults[0]?.severity, "data-key": item.key, style: { width: `${Math.max(width, least)}px` } });
}
