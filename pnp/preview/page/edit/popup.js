/** A small panel that opens from a button, and closes at Escape or a click elsewhere. One is open at a time. */

import { make } from "../dom.js";

const GAP = 6;
const FOCUSABLE = "input, button";

/** `build` is given a function that closes it, and returns its contents. The arrow keys move among its buttons. */
export function popup(anchor, label, build) {
  const box = make("div", { class: "popup", popover: "auto", role: "dialog", "aria-label": label, tabindex: -1 });
  box.append(...[build(() => box.hidePopover())].flat(Infinity).filter(Boolean));
  box.ontoggle = (event) => event.newState === "closed" && box.remove();
  box.onkeydown = (event) => {
    if (!event.ctrlKey && !event.metaKey) event.stopPropagation();
    if (event.key.startsWith("Arrow") && (event.target.matches("button") || event.key === "ArrowDown")) moveFocus(box, event);
  };
  (anchor.closest(".editor") ?? document.body).append(box);
  box.showPopover();
  const [near, size] = [anchor.getBoundingClientRect(), box.getBoundingClientRect()];
  const below = near.bottom + GAP + size.height < innerHeight;
  box.style.left = `${Math.max(GAP, Math.min(near.left, innerWidth - size.width - GAP))}px`;
  box.style.top = `${Math.max(GAP, below ? near.bottom + GAP : near.top - GAP - size.height)}px`;
  (box.querySelector(FOCUSABLE) ?? box).focus();
}

/** To the nearest control in the arrow's direction. */
function moveFocus(box, event) {
  if (event.target.matches('[type="range"]')) return;
  const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  const from = event.target.getBoundingClientRect();
  const away = [...box.querySelectorAll(FOCUSABLE)].map((control) => {
    const { x, y } = control.getBoundingClientRect();
    return { control, ahead: (x - from.x) * way[0] + (y - from.y) * way[1], aside: Math.abs((x - from.x) * way[1] + (y - from.y) * way[0]) };
  });
  const [nearest] = away.filter(({ ahead }) => ahead > 2).sort((one, other) => one.ahead + 3 * one.aside - other.ahead - 3 * other.aside);
  nearest?.control.focus();
  event.preventDefault();
}

/** A popup of commands, each `{label, act}` and perhaps `before`, a node, and `note`, muted words. */
export function menu(anchor, label, items) {
  const entry = (close) => (item) => {
    const onclick = () => {
      close();
      item.act();
    };
    return make("button", { type: "button", class: "entry", onclick }, item.before, make("span", "", item.label), item.note && make("small", "muted", item.note));
  };
  popup(anchor, label, (close) => make("div", "menu", items.filter(Boolean).map(entry(close))));
}
