// The game as the server last told it, kept current by the server's stream of events. `state.py` describes the JSON.

import { byId } from "./dom.js";
import { onView, setView, view } from "./view.js";

/**
 * `state` is the latest answer. Its `revision` changes with each save, and its `open` is the item that the editor or
 * the close-up shows, wherever that lies in the game. `connected` is false while the server does not answer.
 */
export const store = { state: JSON.parse(byId("state").textContent), connected: true };

const listeners = [];
const asked = { offset: 0, limit: 120, steps: 0 };
let running = null;
let behind = false;
let events = null;

/** Calls `listener` with the state after each answer, and when the connection is lost. */
export function subscribe(listener) {
  listeners.push(listener);
}

/** Asks for the state, one request at a time. The promise is kept once `store.state` is no older than this call. */
export function refresh() {
  behind = true;
  running ??= catchUp().finally(() => (running = null));
  return running;
}

/** Chooses which of the matching items the state describes in full. */
export function askFor(offset, limit) {
  if (offset === asked.offset && limit === asked.limit) return;
  Object.assign(asked, { offset, limit });
  refresh();
}

/** Moves the close-up or the editor on by some items, or back. It stops at the first and the last. */
export function step(by) {
  asked.steps += by;
  refresh();
}

const opened = () => view.edit || view.open;
const filters = () => ({ search: view.search, shelf: view.shelf, ...(view.faulty && { faulty: 1 }) });

async function catchUp() {
  while (behind) {
    behind = false;
    const [open, filtered, { offset, limit, steps }] = [opened(), filters(), asked];
    const near = store.state.open?.before ?? 0;
    asked.steps = 0;
    const query = new URLSearchParams({ ...filtered, offset, limit: view.edit ? 0 : limit, open, step: steps, near });
    let state;
    try {
      state = await (await fetch(`/state?${query}`)).json();
    } catch {
      return; // The stream reports a server that has stopped, and refreshes when it is back.
    }
    if (open !== opened() || JSON.stringify(filtered) !== JSON.stringify(filters())) continue;
    store.state = state;
    if (open) setView({ [view.edit ? "edit" : "open"]: state.open.key });
    tell();
  }
}

function tell() {
  for (const listener of listeners) listener(store.state);
}

// A hidden tab lets go of its stream, as a browser allows only six to one address.
function listen() {
  events?.close();
  if (document.hidden) return;
  events = new EventSource("/events");
  events.onmessage = () => {
    store.connected = true;
    refresh();
  };
  events.onerror = () => {
    store.connected = false;
    tell();
  };
}

/** Begins to follow the game. Call it once, after the views have subscribed. */
export function start() {
  onView((changed) => {
    const moved = (changed.has("open") || changed.has("edit")) && opened() !== store.state.open?.key;
    if (moved || ["search", "shelf", "faulty", "edit"].some((name) => changed.has(name))) refresh();
  });
  document.addEventListener("visibilitychange", listen);
  listen();
  if (location.hash.length > 1) refresh(); // The state that came with the page knows nothing of the view.
  else tell();
}
