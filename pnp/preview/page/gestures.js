// The wheel, the fingers and the keys that move a Viewport.

import { isTyping } from "./dom.js";

const LINE = 30; // Pixels, for a wheel that counts in lines.

/** `pans(event)` says whether a plain press begins a pan. */
export function followGestures(viewport, pans) {
  const { element } = viewport;
  const pointers = new Map();
  let panning = false;
  let spaced = false;

  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const [across, down] = [event.deltaX, event.deltaY].map((delta) => delta * (event.deltaMode ? LINE : 1));
      // A pinch on a touchpad arrives as small turns of the wheel with Ctrl held.
      const rate = event.ctrlKey && Math.abs(down) < 50 ? 0.01 : 0.002;
      if (event.shiftKey || Math.abs(across) > Math.abs(down)) viewport.panBy(-across, -down);
      else viewport.zoomTo(viewport.scale * Math.exp(-down * rate), event);
    },
    { passive: false },
  );

  const press = (event) => {
    if (event.button > 1 || event.target.closest(".zoom")) return;
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, event);
    if (pointers.size > 1 && !panning) viewport.dispatchEvent(new Event("gesture"));
    panning = pointers.size > 1 || spaced || event.button === 1 || pans(event);
    if (!panning) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    element.focus({ preventScroll: true, focusVisible: false });
    element.setPointerCapture(event.pointerId);
    element.classList.add("panning");
  };

  const drag = (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = span(pointers);
    pointers.set(event.pointerId, event);
    if (!panning) return;
    event.stopImmediatePropagation();
    const after = span(pointers);
    viewport.panBy(after.clientX - before.clientX, after.clientY - before.clientY);
    if (before.spread && after.spread) viewport.zoomTo((viewport.scale * after.spread) / before.spread, after);
  };

  const release = (event) => {
    pointers.delete(event.pointerId);
    panning &&= pointers.size > 0;
    element.classList.toggle("panning", panning);
  };

  element.addEventListener("pointerdown", press, true);
  element.addEventListener("pointermove", drag, true);
  for (const name of ["pointerup", "pointercancel"]) addEventListener(name, release, true);

  const hold = (held) => element.classList.toggle("spaced", (spaced = held));
  element.addEventListener("keydown", (event) => isTyping(event) || viewport.zoomByKey(event));
  addEventListener("keydown", (event) => {
    if (event.key !== " " || isTyping(event) || !element.matches(":hover, :focus")) return;
    if (!event.target.closest("button, a, input, summary")) event.preventDefault();
    hold(true);
  });
  addEventListener("keyup", (event) => event.key === " " && hold(false));
  addEventListener("blur", () => hold(false));
}

/** The point between the first two pointers, and how far apart they are. */
function span(pointers) {
  const [one, other = one] = pointers.values();
  return {
    clientX: (one.clientX + other.clientX) / 2,
    clientY: (one.clientY + other.clientY) / 2,
    spread: Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY),
  };
}
