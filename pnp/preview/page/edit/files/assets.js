/** Adding a picture, an icon or a font to the game's folder. */

import { make } from "../../dom.js";
import { Refusal, write } from "../client.js";
import { inTurn } from "../session.js";

const MOST_BYTES = 50e6; // As the server has it, which cannot say so to a browser that is still sending.
const ENDINGS = { picture: ".png,.jpg,.jpeg,.webp,.avif,.svg,.svgz", icon: ".svg,.svgz,.png", font: ".ttf,.otf,.ttc,.otc" };

export const suits = (file, kind) => ENDINGS[kind].split(",").some((ending) => file.name.toLowerCase().endsWith(ending));

/**
 * Resolves to `name`, by which a template or a cell uses the file; `path`, where it now lies if it is new; and `merge`,
 * which makes the edit that uses it part of the same step to undo.
 */
export async function addFile(file, kind, merge = `file ${performance.now()}`) {
  if (file.size > MOST_BYTES) throw new Refusal({ code: "limit", message: `${file.name} is over the limit of 50 MB`, hint: "make it smaller" });
  const { created, files } = await write(`/asset?${new URLSearchParams({ kind, name: file.name, merge })}`, file);
  return { name: created[0], path: files[0], merge };
}

/** Opens the system's chooser, and calls `take(files, event)` if any is chosen. */
export function askForFiles(kind, multiple, take) {
  const onchange = (event) => event.target.files.length && take([...event.target.files], event);
  make("input", { type: "file", accept: ENDINGS[kind], multiple, onchange }).click();
}

/** Asks for one file, adds it, and calls `use(name, merge)`. */
export function chooseFile(kind, use) {
  askForFiles(kind, false, async ([file]) => {
    const added = await inTurn(() => addFile(file, kind));
    if (added?.name) use(added.name, added.merge);
  });
}
