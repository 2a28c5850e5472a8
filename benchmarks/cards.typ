// The peer: a plain template of nine poker cards to an A4 page with crop marks. It fits no text and checks nothing.
#let (w, h) = (63.5mm, 88.9mm)
#let (x0, y0) = ((210mm - 3 * w) / 2, (297mm - 3 * h) / 2)
#let marks = for i in range(4) {
  for y in (y0 - 7mm, y0 + 3 * h + 4mm) { place(line(start: (x0 + i * w, y), angle: 90deg, length: 3mm, stroke: 0.15mm)) }
  for x in (x0 - 7mm, x0 + 3 * w + 4mm) { place(line(start: (x, y0 + i * h), length: 3mm, stroke: 0.15mm)) }
}
#set page(paper: "a4", margin: (left: x0, top: y0, rest: 5mm), background: box(width: 100%, height: 100%, align(top + left, marks)))
#set text(font: "Fira Sans", size: 9pt)

#let card(row) = box(width: w, height: h, fill: rgb("#101a33"), inset: 3mm)[
  #box(width: 100%, height: 100%, fill: rgb("#fbf7ec"), radius: 2.6mm, inset: 3mm)[
    #text(size: 12.5pt, weight: "bold")[#row.cost · #row.name]

    #upper(row.type)

    #row.text
  ]
]
#for rows in csv("cards.csv", row-type: dictionary).chunks(9) {
  pagebreak(weak: true)
  grid(columns: (w,) * 3, ..rows.map(card))
}
