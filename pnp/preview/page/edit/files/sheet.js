/** The frame of the start screen and of the build's results, and the labelled controls in them. */

import { iconButton, make } from "../../dom.js";

/** A modal dialog with a heading, which is in the page but not yet open. */
export function sheet(name, heading, ...children) {
  const close = iconButton("Close", "M5 5l10 10M15 5L5 15", () => dialog.close());
  const dialog = make("dialog", { class: `sheet ${name}`, "aria-labelledby": `${name}-heading` }, make("header", "", make("h2", { id: `${name}-heading`, tabindex: -1, autofocus: true }, heading), close), children);
  document.body.append(dialog);
  return dialog;
}

export const labelled = (words, control, note) => make("label", "labelled", make("span", "", words), control, note && make("small", "muted", note));

/** `options` are pairs of a value and its words. */
export const choice = (settings, options, chosen) =>
  make("select", settings, options.map(([value, words]) => make("option", { value, selected: value === chosen }, words)));

export const refusalBox = (error) => make("p", { class: "diagnostic error", role: "alert" }, error.words ?? String(error));
