// The page's entry. Under `pnp edit` it also imports edit/main.js, which mounts itself: it may fill #actions, in the
// bar, and #editor, which takes the place of #browse while `view.edit` names an item.

import "./bar.js";
import "./close-up.js";
import { byId } from "./dom.js";
import "./gallery.js";
import "./sidebar.js";
import { start, store } from "./store.js";
import { onView, setView, view } from "./view.js";

function choose() {
  if (view.edit && !store.state.editable) setView({ open: view.edit, edit: "" });
  for (const id of ["browse", "filters"]) byId(id).hidden = Boolean(view.edit);
  byId("editor").hidden = !view.edit;
}

onView(choose);
choose();
try {
  if (store.state.editable) await import("./edit/main.js");
} finally {
  start();
}
