/** The strip of the deck's hardest cards, drawn with the same template, each with what the last change did to it. */

import { arrange, fill, make, set } from "../dom.js";
import { setView, view } from "../view.js";
import { ask } from "./client.js";
import { faceQuery, session } from "./session.js";

const HEIGHT = 116; // Pixels, as in the style sheet.

const row = make("div", "hard-cards");
export const strip = make("section", { class: "strip", "aria-label": "Hardest cards", hidden: true }, make("h2", "eyebrow", "Hardest cards"), row);

const buttons = new Map();
let [running, behind] = [false, false];

/** Asks for the cards again, one request at a time. Call it once the canvas has its own picture, which comes first. */
export async function refreshStrip() {
  behind = true;
  if (running) return;
  running = true;
  while (behind) {
    behind = false;
    const { plan } = session;
    const { cards } = plan ? await ask(`/edit/hardest?${faceQuery()}`).catch(() => ({})) : { cards: [] };
    if (cards) await show(cards, plan);
  }
  running = false;
}

async function show(cards, plan) {
  for (const key of buttons.keys()) if (!cards.some((card) => card.key === key)) buttons.delete(key);
  const loading = cards.map((card) => draw(card, plan));
  arrange(row, cards.map((card) => buttons.get(card.key)));
  row.dataset.empty = "No card of this deck is harder to fit than another.";
  await Promise.all(loading);
}

/** The old picture stays up until the new one is there. */
async function draw({ key, name, reason, problems }, { size, revision }) {
  if (!buttons.has(key)) buttons.set(key, make("button", { type: "button", onclick: () => setView({ edit: key }) }, make("img", { alt: "" }), make("span")));
  const [button, [worst]] = [buttons.get(key), problems];
  set(button, { class: worst?.severity ?? null, "aria-current": key === view.edit, title: worst?.message ?? name, style: { "--shape": size.width / size.height } });
  fill(button.lastChild, make("b", "", reason), make("span", "", name), worst && make("em", "", worst.code));
  const pixels = [(HEIGHT * size.width) / size.height, HEIGHT].map((length) => Math.min(2000, Math.round(length * Math.max(2, devicePixelRatio))));
  const src = `/picture?${new URLSearchParams({ key, side: view.side, revision, region: [0, 0, size.width, size.height], pixels })}`;
  if (button.firstChild.getAttribute("src") === src) return;
  const image = make("img", { src, alt: "" });
  await image.decode().then(() => button.firstChild.replaceWith(image), () => {});
}
