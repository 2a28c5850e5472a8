// The list of shelves, the game's diagnostics, and the banner for a game that will not build.

import { arrange, byId, counted, diagnostic, fill, make, set } from "./dom.js";
import { store, subscribe } from "./store.js";
import { onView, setView, view } from "./view.js";

let listed = "";

function drawShelves() {
  const { shelves, checking } = store.state;
  if (!checking && !shelves.some((shelf) => shelf.id === view.shelf)) setView({ shelf: "" });
  const nav = byId("shelves");
  const buttons = [{ id: "", title: "Everything" }, ...shelves].map((shelf, index) => {
    const onclick = () => setView({ shelf: shelf.id });
    const button = set(nav.children[index] ?? make("button"), { "aria-current": shelf.id === view.shelf, onclick });
    const flag = shelf.faulty && make("span", { class: "flag", title: `${shelf.faulty} with problems` }, String(shelf.faulty));
    const total = shelf.total && make("span", "total", shelf.total.toLocaleString("en"));
    return fill(button, make("span", "name", shelf.title), flag, total);
  });
  arrange(nav, buttons);
  byId("legend").hidden = !view.guides;
}

/** While a save is being checked the last list stays, so that it does not empty and fill again each time. */
function drawDiagnostics({ checking, tally, diagnostics, stale }) {
  const waiting = checking && !tally.error && byId("diagnostics").childElementCount > 0;
  const now = JSON.stringify([diagnostics, tally, stale]);
  byId("diagnostics").classList.toggle("rechecking", waiting);
  if (now === listed) return;
  drawBanner(diagnostics.filter((found) => found.severity === "error"), stale);
  listed = waiting ? "" : now;
  if (waiting) return;
  fill(
    byId("diagnostics"),
    Object.entries(tally).map(([severity, number]) => [
      make("h2", "eyebrow", counted(number, severity)),
      diagnostics.filter((found) => found.severity === severity).map((found) => diagnostic(found, true)),
    ]),
  );
}

function drawBanner(errors, stale) {
  byId("banner").hidden = !errors.length;
  fill(
    byId("banner"),
    make("strong", "", "This game will not build as it stands."),
    stale && " What cannot be read now is shown as it last was.",
    errors.slice(0, 2).map((found) => diagnostic(found, true)),
  );
}

subscribe(drawShelves);
subscribe(drawDiagnostics);
onView((changed) => changed.has("guides") && drawShelves());
