// What the user is looking at. It lives in the address after the "#", so a reload, a bookmark and Back all keep it.

const USUAL = {
  search: "",
  shelf: "",
  faulty: false,
  guides: true,
  backs: false,
  size: 0.9,
  open: "", // The key of the item in the close-up.
  edit: "", // The key of the item in the editor.
  side: "", // The name of its side. Empty means its first.
};

/** Read it freely, and change it through `setView`. */
export const view = read();
const listeners = [];

function read() {
  const given = new URLSearchParams(location.hash.slice(1));
  const parsed = { string: (text) => text, boolean: (text) => text === "1", number: (text, usual) => +text || usual };
  return Object.fromEntries(
    Object.entries(USUAL).map(([name, usual]) => [
      name,
      given.has(name) ? parsed[typeof usual](given.get(name), usual) : usual,
    ]),
  );
}

/** The address of this view with some `changes`, for a link: `linkTo({ edit: item.key, side: "back" })`. */
export function linkTo(changes) {
  const unusual = Object.entries({ ...view, ...changes }).filter(([name, value]) => value !== USUAL[name]);
  return `#${new URLSearchParams(unusual.map(([name, value]) => [name, typeof value === "boolean" ? +value : value]))}`;
}

/** With `push`, the browser's Back button undoes the change. */
export function setView(changes, { push = false } = {}) {
  if (Object.entries(changes).every(([name, value]) => view[name] === value)) return;
  try {
    history[push ? "pushState" : "replaceState"](null, "", linkTo(changes));
  } catch {
    // Safari limits how often the address may change, as when a key is held down.
  }
  become(changes);
}

/** Calls `listener` after each change, with the set of the names that changed. */
export function onView(listener) {
  listeners.push(listener);
}

function become(values) {
  const changed = new Set(Object.keys(values).filter((name) => values[name] !== view[name]));
  Object.assign(view, values);
  if (changed.size) for (const listener of listeners) listener(changed);
}

addEventListener("hashchange", () => become(read()));

/** What this tab last noted with `remember`, such as how far it had scrolled; or null. */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
  } catch {
    // The browser allows no storage, so a reload starts from the top.
  }
}
