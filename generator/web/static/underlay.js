// Marks are drawn on an invisible copy of the text, which lies exactly under the text box.

import { byId, make, reconcile } from "./dom.js";
import { toggleKept } from "./editor.js";
import { hasFree } from "./marks.js";
import { linesOf } from "./review.js";
import { state, subscribe } from "./store.js";

const BEATS = { 0: "×", 1: "/" };
const HUES = 8;
const [underlay, hues] = [byId("underlay"), new Map()];
let drawn = {};

/** A source holds on to its colour for as long as the page is open. */
export function hueOf(source) {
  if (!source) return "own";
  if (!hues.has(source.name)) hues.set(source.name, `hue-${hues.size % HUES}`);
  return hues.get(source.name);
}

/** Where a range's first row is, measured from the top left of the text box. */
export function boxOf({ start, stop }) {
  const [range, walker] = [new Range(), document.createTreeWalker(underlay, NodeFilter.SHOW_TEXT)];
  stop = Math.max(stop, start + 1);
  for (let place = 0; place < stop && walker.nextNode(); place += walker.currentNode.length) {
    const node = walker.currentNode;
    if (place <= start) range.setStart(node, Math.min(start - place, node.length));
    range.setEnd(node, Math.min(stop - place, node.length));
  }
  const [origin, boxes] = [underlay.getBoundingClientRect(), [...range.getClientRects()]];
  const first = boxes.find((box) => box.width) ?? boxes[0] ?? origin;
  const right = Math.max(
    first.right,
    ...boxes.filter((box) => box.top < first.bottom - 2).map((box) => box.right),
  );
  const [x, y] = [origin.left, origin.top];
  return { left: first.left - x, right: right - x, top: first.top - y, bottom: first.bottom - y };
}

/** The class of each character. */
function classesOf({ text, free, sources }, lines) {
  const classes = Array.from({ length: text.length }, () => "kept");
  const add = (name, { start, stop }) => {
    for (let place = start; place < stop; place += 1) classes[place] += ` ${name}`;
  };
  for (const { start, stop } of free) classes.fill("", start, stop);
  for (const edge of text.matchAll(/^\s+|\s+$|\n/gm)) classes.fill("", edge.index, edge.index + edge[0].length);
  for (const source of sources) {
    // The space after a run is left bare, so a break in the underline is a seam.
    const stop = source.start + text.slice(source.start, source.stop).trimEnd().length;
    add(`run ${hueOf(source)}`, { start: source.start, stop });
  }
  for (const gap of lines.flatMap((line) => line.gaps)) add("gap", gap);
  return classes;
}

function drawText(draft, lines) {
  const classes = classesOf(draft, lines);
  const spans = (start, stop) => {
    const found = [];
    for (let place = start + 1; place <= stop; place += 1) {
      if (place < stop && classes[place] === classes[start]) continue;
      found.push(make("span", { className: classes[start] }, draft.text.slice(start, place)));
      start = place;
    }
    return found;
  };
  const parts = [];
  let place = 0;
  for (const { start, stop, beats } of lines.flatMap((line) => line.words)) {
    if (start < place) continue;
    const marks = [...beats].map((beat) => BEATS[beat]).join(" ");
    parts.push(
      ...spans(place, start),
      make("span", { className: "word", "data-beats": marks }, ...spans(start, stop)),
    );
    place = stop;
  }
  // A last line feed takes no room unless something follows it.
  underlay.replaceChildren(...parts, ...spans(place, draft.text.length), "\u200b");
}

/** A line's number, which keeps it, and its rhyme letter. */
function lineRow({ number }) {
  const label = `Keep line ${number}`;
  const button = make(
    "button",
    { className: "number", title: label, "aria-label": label, tabIndex: -1 },
    `${number}`,
  );
  const rhyme = make("span", { className: "rhyme" });
  const element = make("li", {}, button, rhyme);
  const draw = (line) => {
    button.onclick = () => toggleKept(line.row.ink);
    button.ariaPressed = String(!hasFree(state.open.draft, line.row.ink));
    element.classList.toggle("faulty", line.isFaulty);
    Object.assign(rhyme, { textContent: line.rhyme ?? "", title: line.meter ?? "" });
    element.style.top = `${line.middle}px`;
  };
  return { element, draw };
}

function drawNumbers() {
  const middleOf = ({ top, bottom }) => (top + bottom) / 2;
  const lines = linesOf(state.open).map((line) => ({ ...line, middle: middleOf(boxOf(line.row.ink)) }));
  reconcile(byId("numbers"), lines, (line) => line.number, lineRow);
}

function draw() {
  const { draft, review } = state.open;
  if (draft === drawn.draft && review === drawn.review) return;
  drawn = { draft, review };
  drawText(draft, linesOf(state.open));
  drawNumbers();
  byId("poem").scrollTop = 0; // It may have scrolled to the caret before it had grown.
}

export function setUpUnderlay() {
  subscribe(draw);
  new ResizeObserver(drawNumbers).observe(underlay);
}
