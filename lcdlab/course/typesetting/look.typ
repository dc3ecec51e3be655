// What handouts and problem sheets share: colours, type, formulas and tables.
#let accent = rgb("#005a8f")
#let tint = rgb("#eef4f8")
#let look(body) = {
  set text(font: ("Libertinus Serif", "DejaVu Sans"), size: 11pt, lang: "en", region: "gb")
  set par(spacing: 0.9em)
  show heading: set text(fill: accent)
  body
}
#let formula(source, alt, width, depth) = box(
  baseline: depth,
  image(source, format: "svg", alt: alt, width: width),
)
#let striped(head, cells, align: auto, inset: (x: 7pt, y: 4pt)) = table(
  columns: head.len(),
  align: align,
  stroke: (_, y) => if y == 0 { (bottom: 0.6pt) },
  fill: (_, y) => if y > 0 and calc.even(y) { tint },
  inset: inset,
  table.header(..head.map(strong)),
  ..cells,
)
