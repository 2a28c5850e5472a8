// The one module through which the page writes. Writes go one at a time, in the order in which they were asked for.
// pnp/editing/operations.py describes the operations and the answer.

const token = document.querySelector('meta[name="pnp-token"]')?.content;

export const editable = Boolean(token);

/** Why a write was not made. Its `code` is "changed-outside" where a file has changed since the page saw it. */
export class Refusal extends Error {
  constructor({ code, message, hint = "", place = "" }) {
    super(message);
    Object.assign(this, { code, hint, place });
  }

  /** The message and the hint, as sentences. */
  get words() {
    return sentences(this.message, this.hint);
  }
}

/** pnp's messages start small and have no stop. One that starts with a file's name keeps its small letter. */
export function sentences(...texts) {
  const begun = (text) => (/^\S*[./_]\w/.test(text) ? text : text[0].toUpperCase() + text.slice(1));
  return texts.filter(Boolean).map((text) => begun(text) + (/[.?]$/.test(text) ? "" : ".")).join(" ");
}

/** `undo` and `redo` are the labels of the next steps, or null. `pending` counts the writes that are under way. */
export const status = { undo: null, redo: null, pending: 0 };

const listeners = new Set();
let queue = Promise.resolve();

/** Calls `listener(status, saved)` whenever the status changes; `saved` is the answer that changed it, if one did. */
export function subscribe(listener) {
  listeners.add(listener);
  listener(status);
  return () => listeners.delete(listener);
}

function tell(changes, saved) {
  Object.assign(status, changes);
  for (const listener of listeners) listener(status, saved);
}

/** The JSON at one of the editor's addresses. Rejects with a Refusal, of which the window hears as "refused". */
export async function ask(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Refusal({ code: "stopped", message: "pnp edit is not running", hint: "start it again, and reload the page" });
  });
  const answer = await response.json().catch(() => ({}));
  if (response.ok) return answer;
  const refusal = new Refusal(answer.error ?? { code: "failed", message: `pnp answered ${response.status}` });
  dispatchEvent(new CustomEvent("refused", { detail: refusal }));
  throw refusal;
}

/** Posts a file, or anything else as JSON, without waiting its turn or holding up the writes after it. */
export const writeAside = (path, body) =>
  ask(path, { method: "POST", headers: { "X-Pnp-Token": token }, body: body instanceof Blob ? body : JSON.stringify(body) });

/** Resolves once the writes so far are done. */
export const settled = () => queue;

/** Posts once the earlier writes are done. Rejects with a Refusal. */
export function write(path, body = {}) {
  const answer = queue.then(() => writeAside(path, body));
  tell({ pending: status.pending + 1 });
  queue = answer.catch(() => ({})).then((saved) => {
    const done = { pending: status.pending - 1 };
    if ("undo" in saved) tell({ ...done, undo: saved.undo, redo: saved.redo }, saved);
    else tell(done);
  }).catch(reportError);
  return answer;
}

/**
 * Saves operations as one step to undo, and resolves once the game has been read again.
 *
 *   const { revision, created } = await edit([{ op: "set", element: "title", keys: { left: 6 } }],
 *     { target: face.target, revision: face.revision, label: "Move title", merge: "nudge title" });
 *
 * `revision` is that of what the designer was looking at. The page's own writes since then do not make it too old,
 * unless they added, removed or moved something that this edit names by its index or its line.
 */
export const edit = (operations, { target = null, revision, label = "Edit", merge = "" }) =>
  write("/edit", { operations, target, revision, label, merge });

export const undo = () => write("/undo");
export const redo = () => write("/redo");

if (editable) ask("/history").then(({ undo, redo }) => tell({ undo, redo }), () => {});
