// The design of a printed book. `pdf.py` gives the content, in which every string is plain text.
#let given = json(bytes(sys.inputs.content))
#let (width, height) = given.paper.map(side => side * 1mm)
#let margin = (inside: 0.14 * width, outside: 0.12 * width, top: 0.1 * height, bottom: 0.12 * height)
#let room = (width: width - margin.inside - margin.outside, height: height - margin.top - margin.bottom)
#let size = calc.clamp(width.pt() / 38.5, 9.5, 13) * 1pt
#let (leading, row) = (0.38 * size, 1.38 * size)
#let (sink, below-title) = (2 * row, 1.2 * row)

#set document(title: given.title, author: if given.author == "" { () } else { given.author }, date: datetime(..given.date))
#set text(size, font: given.fonts, lang: given.language, number-type: "old-style", top-edge: 0.75em, bottom-edge: -0.25em)
#set par(leading: leading, spacing: leading)
#set block(spacing: leading)
#set page(width: width, height: height, margin: margin)
// A heading only feeds the contents and the bookmarks. Titles are set where they stand.
#show heading: none

// Blank pages and the titles of sections carry no number.
#let unnumbered = [#metadata(none)<unnumbered>]
#let to-recto(to: "odd") = [#metadata(none)<leaving>#pagebreak(to: to, weak: true)#metadata(none)<arriving>]
#let folio = context {
  let pages(label) = query(label).map(mark => mark.location().page())
  let now = here().page()
  let is-blank = pages(<leaving>).zip(pages(<arriving>)).any(((left, arrived)) => left < now and now < arrived)
  if not is-blank and now not in pages(<unnumbered>) { align(center, text(0.9em, str(now))) }
}

#let title(words, name, level) = block(sticky: true, below: below-title, {
  heading(level: level, name)
  text(1.3em, hyphenate: false, if words == "" { given.names.untitled } else { words })
})

#let verse-line((indent, words)) = par(hanging-indent: (indent + given.hang) * 1em, h(indent * 1em) + words)

// A poem is centred on its longest line. A stanza is split only if no page could hold it.
#let verse(poem, head) = context {
  let lines = poem.stanzas.map(stanza => stanza.lines).join()
  let widest = calc.max(measure(head).width, ..lines.map(line => measure(verse-line(line)).width))
  let column = calc.min(calc.max(widest + 1pt, 0.55 * room.width), room.width)
  let tall(body) = measure(body, width: column).height
  pad(x: (room.width - column) / 2, {
    head
    for (number, stanza) in poem.stanzas.enumerate() {
      let body = stanza.lines.map(line => block(breakable: tall(verse-line(line)) > room.height / 2, verse-line(line))).join()
      let free = room.height - if number == 0 { sink + tall(head) + below-title } else { 0pt }
      block(above: leading + stanza.blanks * row, breakable: tall(body) > free, body)
    }
  })
}

#let shape(poem, head) = {
  let fitting = calc.min(0.9 * size, room.width / poem.columns / 0.61)
  align(center, head)
  set text(fitting, font: "DejaVu Sans Mono", ligatures: false)
  align(center, block(align(left, poem.rows.map(each => each.replace(" ", "\u{a0}")).join(linebreak()))))
}

#let prose(poem, head) = {
  head
  set par(justify: true, first-line-indent: 1.3em)
  for words in poem.paragraphs { par(words) }
}

#let set-poem(poem, level) = {
  set text(dir: if poem.is_right_to_left { rtl } else { ltr })
  let design = if "stanzas" in poem { verse } else if "rows" in poem { shape } else { prose }
  design(poem, title(poem.title, poem.name, level))
}

// Haiku and the like share a page. Anything longer begins one.
#let is-short(poem) = if "stanzas" in poem {
  poem.stanzas.map(stanza => stanza.lines.len()).sum() <= 5 and poem.stanzas.all(stanza => stanza.lines.all(line => line.last().len() < 200))
} else { "paragraphs" in poem and poem.paragraphs.map(str.len).sum() < 600 }

#{
  set align(center)
  v(0.22 * room.height)
  par(text(2.8em, hyphenate: false, given.title))
  if given.subtitle != "" { v(row); par(text(1.2em, style: "italic", given.subtitle)) }
  if given.author != "" { v(4 * row); par(text(1.25em, tracking: 0.04em, given.author)) }
}

#pagebreak(to: "odd")
#v(sink)
#block(below: below-title, text(1.3em, given.names.contents))
// Typst's own outline puts a hidden character before each number, which then spoils searching for digits.
#context for (number, entry) in query(heading).enumerate() {
  let is-section = entry.supplement == [section]
  let name = pad(left: (entry.level - 1) * 1.3em, par(hanging-indent: 1.3em, entry.body))
  let line = grid(columns: (1fr, 2.5em), align: (left, right + bottom), name, str(entry.location().page()))
  let above = if is-section or number + 1 == query(heading).len() { leading + 0.6 * row } else { leading }
  block(above: above, sticky: is-section, link(entry.location(), if is-section { emph(line) } else { line }))
}

#pagebreak(to: "odd")
#set page(footer: folio)
#for (place, section) in given.sections.enumerate() {
  if section.name != "" {
    if place > 0 { to-recto() }
    unnumbered
    v(0.25 * room.height)
    heading(level: 1, supplement: [section], section.name)
    align(center, text(1.8em, hyphenate: false, section.name))
    to-recto()
  }
  let follows-short = false
  for (number, poem) in section.poems.enumerate() {
    let body = set-poem(poem, if section.name == "" { 1 } else { 2 })
    if number > 0 and not (follows-short and is-short(poem)) { pagebreak(weak: true) }
    if is-short(poem) { block(breakable: false, width: 100%, inset: (top: sink, bottom: row), body) } else { v(sink); body }
    follows-short = is-short(poem)
  }
}

#pagebreak(weak: true)
#v(sink)
#title(given.names.sources, given.names.sources, 1)
#{
  set text(0.88em)
  set par(spacing: row * 0.7)
  for note in given.sources { par(note) }
  block[#metadata(none)<end>]
}
// A printer needs both sides of the last leaf.
#context if calc.odd(locate(<end>).page()) { page(footer: none)[] }
