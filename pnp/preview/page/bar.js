// The bar at the top: the game's title, how it stands, and the controls of the gallery.

import { byId, counted, isTyping } from "./dom.js";
import { store, subscribe } from "./store.js";
import { onView, setView, view } from "./view.js";

const SWITCHES = ["guides", "backs", "faulty"];

function drawStatus(state) {
  const command = state.editable ? "pnp edit" : "pnp preview";
  const faults = ["error", "warning"].filter((severity) => state.tally[severity]);
  const words = faults.map((severity) => counted(state.tally[severity], severity));
  if (state.checking) words.push(words.length ? "still checking" : "Checking");
  const status = store.connected ? words.join(", ") || "No problems" : `Stopped: run ${command} again`;
  if (byId("status").textContent !== status) byId("status").textContent = status; // A screen reader says each change.
  byId("status").className = (store.connected && (faults[0] ?? (!state.checking && "clean"))) || "";
  byId("title").textContent = state.title;
  document.title = `${state.title} · ${command}`;
}

function drawControls() {
  for (const name of SWITCHES) byId(name).checked = view[name];
  if (byId("search").value !== view.search) byId("search").value = view.search;
  byId("size").value = view.size;
}

for (const name of SWITCHES) byId(name).oninput = ({ target }) => setView({ [name]: target.checked });
byId("search").oninput = ({ target }) => setView({ search: target.value });
byId("size").oninput = ({ target }) => setView({ size: target.valueAsNumber });
addEventListener("keydown", (event) => {
  if (event.key !== "/" || view.open || view.edit || isTyping(event)) return;
  event.preventDefault();
  byId("search").focus();
});
subscribe(drawStatus);
onView(drawControls);
drawControls();
