/** The editor's line icons, as path data for `glyph`. */

export const TYPES = {
  text: "M4.5 6V4.5h11V6M10 4.5v11M8 15.5h4",
  image: "M3.5 4.5h13v11h-13zM3.5 13l4-4 3.5 3.5 2-2 3.5 3.5M13 7.5h.01",
  icon: "M10 3l2.1 4.5 4.9.6-3.6 3.4.9 4.9L10 14l-4.3 2.4.9-4.9L3 8.1l4.9-.6z",
  rect: "M4 5h12v10H4z",
  ellipse: "M10 4a6 6 0 1 0 0 12 6 6 0 0 0 0-12z",
  line: "M4 16L16 4",
  polygon: "M10 4l6.5 12h-13z",
  path: "M3 14c4-14 8 8 14-8",
  qr: "M4 4h4v4H4zM12 4h4v4h-4zM4 12h4v4H4zM12 12h.01M16 12h.01M14 14h.01M12 16h.01M16 16h.01",
  sigil: "M10 3.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM10 7.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  stars: "M7 3.5v5M4.5 6h5M14 9v4M12 11h4M7 14.5h.01M14.5 4.5h.01M11 16.5h.01",
  group: "M4 7V4h3M13 4h3v3M16 13v3h-3M7 16H4v-3M8 8h4v4H8z",
  stack: "M4 4h12v4.5H4zM4 11.5h12V16H4z",
};

export const ALIGN = {
  left: "M3.5 3v14M6.5 6h10v2.5h-10zM6.5 11.5h6V14h-6z",
  centre: "M10 3v3M10 8.5v3M10 14v3M4.5 6h11v2.5h-11zM7 11.5h6V14H7z",
  right: "M16.5 3v14M3.5 6h10v2.5h-10zM7.5 11.5h6V14h-6z",
  top: "M3 3.5h14M6 6.5v10h2.5v-10zM11.5 6.5v6H14v-6z",
  middle: "M3 10h3M8.5 10h3M14 10h3M6 4.5v11h2.5v-11zM11.5 7v6H14V7z",
  bottom: "M3 16.5h14M6 3.5v10h2.5v-10zM11.5 7.5v6H14v-6z",
  across: "M3.5 4v12M16.5 4v12M8.5 7h3v6h-3z",
  down: "M4 3.5h12M4 16.5h12M7 8.5h6v3H7z",
};

export const GLYPHS = {
  back: "M16 10H4M9 5l-5 5 5 5",
  previous: "M12 5l-5 5 5 5",
  next: "M8 5l5 5-5 5",
  open: "M6 8l4 4 4-4",
  undo: "M7 4L3.5 7.5 7 11M3.5 7.5H12a4 4 0 0 1 0 8H8",
  redo: "M13 4l3.5 3.5L13 11M16.5 7.5H8a4 4 0 0 0 0 8h4",
  shown: "M2.5 10C4 7 6.6 5 10 5s6 2 7.5 5C16 13 13.4 15 10 15s-6-2-7.5-5zM10 8a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
  hidden: "M3 8c1.5 2.5 4 4 7 4s5.5-1.5 7-4M5.5 11l-1.5 2.5M10 12v3M14.5 11l1.5 2.5",
  duplicate: "M7.5 7.5h9v9h-9zM12.5 4.5v-1h-9v9h1",
  remove: "M4 6h12M8 6V4h4v2M5.5 6l.7 10h7.6l.7-10",
  forward: "M10 16V5M5.5 9.5L10 5l4.5 4.5",
  backward: "M10 4v11M5.5 10.5L10 15l4.5-4.5",
  clear: "M6.5 6.5l7 7M13.5 6.5l-7 7",
  more: "M5 10h.01M10 10h.01M15 10h.01",
  add: "M10 5v10M5 10h10",
  search: "M9 4a5 5 0 1 0 0 10A5 5 0 0 0 9 4zM13 13l3.5 3.5",
  help: "M7.3 7.5A2.7 2.7 0 1 1 11.5 9.8c-.9.6-1.5 1-1.5 2.2M10 15.5h.01",
};
