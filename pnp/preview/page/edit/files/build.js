/** The button that builds the print kit, and the links to its PDFs. */

import { counted, diagnostic, fill, glyph, make } from "../../dom.js";
import { store } from "../../store.js";
import { settled, writeAside } from "../client.js";
import { choice, labelled, refusalBox, sheet } from "./sheet.js";

const DOWNLOAD = "M10 3v10m-4-4l4 4 4-4M4 16h12";
const LETTER_LANDS = /-(US|CA|MX|PH)$/;

const controls = {
  paper: choice({ onchange: build }, [["a4", "A4"], ["letter", "US Letter"], ["a3", "A3"]], LETTER_LANDS.test(navigator.language) ? "letter" : "a4"),
  layout: choice({ onchange: build }, [["duplex", "Both sides"], ["fold", "Fold and glue"], ["fronts", "Fronts only"]]),
  ink: choice({ onchange: build }, [["full", "Full colour"], ["low", "Low ink"]]),
};
const box = make("input", { type: "checkbox", onchange: build });
const [progress, results] = [make("p", { class: "progress", role: "status" }), make("div", "results")];
const dialog = sheet(
  "kit",
  "Print kit",
  make("div", "options", labelled("Paper", controls.paper), labelled("Backs", controls.layout), labelled("Ink", controls.ink), make("label", "switch", box, "Tuck boxes")),
  make("div", "body", progress, results),
);

const order = () => ({ ...Object.fromEntries(Object.entries(controls).map(([name, control]) => [name, control.value])), box: box.checked });
const wanted = () => JSON.stringify([order(), store.state.revision]);
let building = false;

export function openBuild() {
  dialog.showModal();
  build();
}

/** One build at a time. If the choices or the game change meanwhile, another follows. */
async function build() {
  if (building) return;
  building = true;
  fill(results);
  fill(progress, make("progress"), "Building…");
  try {
    let kit;
    await settled();
    for (let asked; dialog.open && asked !== wanted(); ) {
      asked = wanted();
      kit = await writeAside("/build", order());
    }
    if (kit) show(kit);
  } catch (error) {
    fill(progress);
    fill(results, refusalBox(error));
  }
  building = false;
}

function show({ files, diagnostics }) {
  fill(progress, files.length ? `${counted(files.length, "PDF")} to open or save. Print at 100%, never “fit to page”.` : "Nothing was built, as the game has errors.");
  fill(results, make("ul", "", files.map(row)), diagnostics.map((found) => diagnostic(found, true)));
}

function row({ name, pages, bytes, print }) {
  const href = `/kit/${encodeURIComponent(name)}`;
  const size = bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
  return make(
    "li",
    "",
    make("div", "", make("a", { href, target: "_blank" }, name), make("span", "muted", ` ${counted(pages, "page")}, ${size}`), make("small", "muted", print)),
    make("a", { href, download: name, class: "button quiet", "aria-label": `Save ${name}`, title: "Save" }, glyph(DOWNLOAD)),
  );
}
