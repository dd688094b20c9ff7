// What the mouse and the keys do in the poem.

import { offerAlternatives } from "./alternatives.js";
import { chosenWords, cursor, moveCursor } from "./cursor.js";
import { byId } from "./dom.js";
import { typeLine, typingDone } from "./editor.js";
import { toggleLine, toggleWords } from "./keeping.js";
import { searchAndShow } from "./search.js";
import { focusCursor, markCursor, placeOf } from "./sheet.js";
import { state } from "./state.js";

const ACTS = {
  keep: toggleLine,
  roll: (line) => searchAndShow("roll_line", { line: line + 1 }),
  lines: (line) => offerAlternatives(state.draft, line),
  words: (line) => offerAlternatives(state.draft, line, chosenWords()),
  type: typeLine,
  keepWords: (line) => toggleWords(chosenWords().map((word) => ({ line, word }))),
};
const KEYS = {
  k: "keep",
  r: "roll",
  l: "lines",
  a: "words",
  e: "type",
  " ": "keepWords",
  enter: "keepWords",
};

function selectedWords() {
  const selection = getSelection();
  if (selection.isCollapsed) return [];
  const range = selection.getRangeAt(0);
  return [...byId("poem").querySelectorAll(".word")].filter(({ firstChild: text }) => {
    // A selection that only touches a word's edge does not hold it.
    const endsBefore = range.endContainer === text && range.endOffset === 0;
    const startsAfter = range.startContainer === text && range.startOffset === text.length;
    return range.intersectsNode(text) && !endsBefore && !startsAfter;
  });
}

async function onClick({ target }) {
  if (target.matches("input")) return;
  const [selected, row, act] = [selectedWords(), target.closest(".line"), target.dataset.act];
  const places = (selected.length && !act ? selected : target.matches(".word") ? [target] : []).map(placeOf);
  await typingDone();
  if (places.length) {
    const last = places.at(-1);
    getSelection().removeAllRanges();
    moveCursor(last.line, last.word, places.find((place) => place.line === last.line).word);
    toggleWords(places);
    focusCursor();
  } else if (row && state.draft.lines[row.dataset.line]) {
    moveCursor(Number(row.dataset.line), 0);
    focusCursor();
    await ACTS[act]?.(cursor.line);
  }
}

/** Where a key leads, as [line, word]. Left and right run on into the next line unless selecting. */
function destination({ key, shiftKey }) {
  const { line, word } = cursor;
  const { lines } = state.draft;
  return {
    ArrowLeft: word > 0 || shiftKey || !line ? [line, word - 1] : [line - 1, Infinity],
    ArrowRight:
      word < lines[line].words.length - 1 || shiftKey || !lines[line + 1] ? [line, word + 1] : [line + 1, 0],
    ArrowUp: [line - 1, word],
    ArrowDown: [line + 1, word],
    Home: [line, 0],
    End: [line, Infinity],
  }[key];
}

async function onKey(event) {
  if (!event.target.matches("[data-word]") || event.ctrlKey || event.metaKey || event.altKey) return;
  const [place, act] = [destination(event), ACTS[KEYS[event.key.toLowerCase()]]];
  if (place || act) event.preventDefault();
  if (place) {
    moveCursor(...place, event.shiftKey && place[0] === cursor.line ? cursor.anchor : place[1]);
    focusCursor();
  }
  await act?.(cursor.line);
}

export function listenToPoem() {
  let beganInPoem = false;
  document.addEventListener("mousedown", ({ target }) => {
    beganInPoem = byId("poem").contains(target);
    // Chromium begins no selection on a word that can take the focus.
    if (target.matches(".word")) target.removeAttribute("tabindex");
  });
  // On the document, because a drag may end outside the poem.
  document.addEventListener("click", (event) => {
    const isOurs = beganInPoem || byId("poem").contains(event.target);
    beganInPoem = false;
    return isOurs && onClick(event);
  });
  document.addEventListener("mouseup", markCursor);
  byId("poem").onkeydown = onKey;
  byId("poem").addEventListener("focusin", ({ target }) => {
    if (!cursor.isSet && target.matches("[data-word]:focus-visible")) moveCursor(cursor.line, cursor.word);
  });
  byId("other-words").onclick = () => ACTS.words(cursor.line);
  byId("add-line").onclick = () => typingDone().then(() => typeLine(state.draft.lines.length));
}
