// The page of an erasure. `erasure.py` gives the content.
#let given = json(bytes(sys.inputs.content))
#let is-black = given.style == "black"
#let colour(name) = rgb(given.colours.at(name))

#set document(title: given.title)
#set page(
  width: 6in, height: 9in, margin: (x: 0.8in, top: 0.8in, bottom: 1in),
  footer: align(center, text(8pt, style: "italic", fill: colour("faint"), given.caption)),
)
#set text(font: "Libertinus Serif", fill: colour("ink"), hyphenate: false, overhang: false, top-edge: 0.86em, bottom-edge: -0.34em)
#set par(leading: 0.2em, spacing: 0.2em)

#let run((words, is-kept)) = if is-kept { words } else if is-black {
  highlight(fill: colour("marker"), radius: 0.12em, top-edge: 0.86em, bottom-edge: -0.34em, text(fill: luma(15%), words))
} else { text(fill: colour("faded"), words) }

#let passage = for each in given.blocks {
  set text(dir: if each.is_right_to_left { rtl } else { ltr })
  let words = each.runs.map(run).join()
  if each.follows_gap { v(1.4em) }
  if each.kind == "heading" { align(center, par(words)) }
  else if each.kind == "verse" { par(hanging-indent: each.indent * 0.5em + 2em, h(each.indent * 0.5em) + words) }
  else { par(justify: true, h(if each.follows_gap { 0em } else { 1.3em }) + words) }
}

// The largest type in which the passage fits one page. A longer one runs on in type of the usual size.
#layout(room => {
  let fits(size) = measure(text(size, passage), width: room.width).height <= room.height
  let sizes = if given.may_fit { (13pt, 12pt, 11pt, 10.5pt, 10pt, 9.5pt, 9pt, 8.5pt) } else { () }
  let size = sizes.find(fits)
  set text(if size == none { 10.5pt } else { size })
  if given.is_verse { align(center, block(align(start, passage))) } else { passage }
})
