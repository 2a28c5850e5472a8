/** What the game offers to choose from, and the menus of its pictures and icons. */

import { fill, make } from "../dom.js";
import { ask } from "./client.js";
import { chooseFile } from "./files/assets.js";
import { menu, popup } from "./popup.js";
import { session } from "./session.js";

const ACROSS = 8; // As in the picture of icons that the server draws.

/** `controls` lists the keys of each type of element; see `pnp/preview/canvas/controls.py` and `stock.py`. */
export const stock = { colours: {}, fonts: {}, pictures: [], controls: null };

/** True if anything has changed. */
export async function restock() {
  const before = JSON.stringify(stock);
  stock.controls ??= await ask("/edit/controls");
  Object.assign(stock, await ask("/edit/stock").catch(() => ({})));
  return before !== JSON.stringify(stock);
}

/** Entries of a menu, for the columns that a key can be bound to. */
export const bindingEntries = (choose, bindings = session.plan.bindings) =>
  bindings.map(({ label, expression, sample }) => ({ label, note: sample, act: () => choose(expression) }));

/** `more` are further entries. */
export function pickPicture(anchor, choose, more = []) {
  const isPicture = ({ sample, expression }) => /\.(png|jpe?g|webp|avif|svgz?)$/i.test(sample) || /\b(art|image|picture)/.test(expression);
  const columns = bindingEntries(choose, session.plan.bindings.filter(isPicture));
  const small = (name) => make("img", { loading: "lazy", alt: "", src: `/edit/thumbnail?${new URLSearchParams({ name })}` });
  const pictures = stock.pictures.map((name) => ({ label: name, before: small(name), act: () => choose(name) }));
  menu(anchor, "Pictures", [...more, { label: "From your computer…", act: () => chooseFile("picture", (name) => choose(name)) }, ...columns, ...pictures]);
}

export function pickIcon(anchor, choose) {
  popup(anchor, "Icons", (close) => {
    const [grid, caption] = [make("div", "icon-grid"), make("p", "muted")];
    const search = make("input", { type: "search", "aria-label": "Search icons", placeholder: "Search icons: sword, dice, heart…" });
    const cell = (name, index) => {
      const tell = () => fill(caption, name);
      const onclick = () => {
        close();
        choose(name);
      };
      const style = { "--column": index % ACROSS, "--row": Math.floor(index / ACROSS) };
      return make("button", { type: "button", "aria-label": name, style, onclick, onfocus: tell, onpointerenter: tell });
    };
    let busy = null;
    // One search at a time, and then the latest.
    const find = async () => {
      for (let asked; asked !== search.value; ) {
        const query = new URLSearchParams({ search: (asked = search.value) });
        const sheet = make("img", { src: `/edit/icon-picture?${query}`, alt: "" });
        const [{ icons }] = await Promise.all([ask(`/edit/icons?${query}`), sheet.decode()]).catch(() => [{}]);
        fill(grid, sheet, (icons ?? []).map(cell));
        fill(caption, icons?.length ? icons[0] : "No icon has that name.");
      }
      busy = null;
    };
    search.oninput = () => (busy ??= find());
    search.onkeydown = async (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      await busy;
      grid.querySelector("button")?.click();
    };
    search.oninput();
    return make("div", "icon-search", search, grid, caption);
  });
}
