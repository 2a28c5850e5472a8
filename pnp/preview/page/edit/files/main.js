/** The parts of the editor that deal in whole files. It fills the bar's actions; the editor mounts `cardPane`. */

import { byId, fill, make } from "../../dom.js";
import { ask } from "../client.js";
import { openBuild } from "./build.js";
import { chooseFiles } from "./drops.js";
import { offerStart, openStart } from "./start.js";

export { cardPane } from "./cells.js";

const styled = new Promise((loaded) => document.head.append(make("link", { rel: "stylesheet", href: "/edit/files/files.css", onload: loaded, onerror: loaded })));
const [start] = await Promise.all([ask("/start"), styled]);

const folder = `${start.path.split(/[\\/]/).at(-1)}/`;
fill(
  byId("actions"),
  start.bare
    ? make("button", { type: "button", class: "button", onclick: () => openStart() }, "Make a game folder…")
    : start.path !== "." && make("span", { class: "saved-to muted", title: `Every change is saved in ${start.path}` }, "Saving to ", make("code", "", folder)),
  !start.bare && make("button", { type: "button", class: "button", onclick: chooseFiles }, "Add files…"),
  make("button", { type: "button", class: "button primary", onclick: openBuild }, "Build PDFs"),
);
if (start.bare) offerStart();
