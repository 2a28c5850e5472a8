/** One line over the canvas, which says what an edit did beyond the obvious, asks before a loss, or gives a refusal. */

import { fill, iconButton, make, set } from "../dom.js";
import { subscribe } from "./client.js";

const LINGER = 9000;

export const noticeBar = make("div", { class: "edit-notice", "aria-live": "polite" });
let timer = 0;

export function dismiss() {
  clearTimeout(timer);
  fill(noticeBar);
}

/** `actions` are buttons, by their labels. A `tone` of "error" or "warning" stays until it is answered or outdated. */
export function notify(text, { actions = {}, tone = "" } = {}) {
  dismiss();
  const act = (action) => () => {
    dismiss();
    action();
  };
  const buttons = Object.entries(actions).map(([label, action]) => make("button", { type: "button", class: "button", onclick: act(action) }, label));
  const box = make("div", tone, make("span", "", text), buttons, iconButton("Dismiss", "M6 6l8 8M14 6l-8 8", dismiss));
  fill(noticeBar, set(box, { role: tone ? "alert" : null }));
  const fade = () => (noticeBar.matches(":hover, :focus-within") ? (timer = setTimeout(fade, LINGER)) : dismiss());
  if (!tone) timer = setTimeout(fade, LINGER);
}

// What a notice offers holds only until the next change.
subscribe((_status, saved) => saved && dismiss());

/** "left", "left and top", "left, top and width". */
export const listed = (words) => new Intl.ListFormat("en-GB").format(words);
