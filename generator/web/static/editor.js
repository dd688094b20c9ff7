// The poem is an ordinary text box, so typing, pasting and a phone's keyboard are the browser's own.

import { byId } from "./dom.js";
import { own, retyped, rowNumber, rowsOf, slice, swapRows, toggle } from "./marks.js";
import { snapshot, withCopies } from "./refrains.js";
import { change, redo, state, subscribe, undo, update } from "./store.js";

const box = byId("poem");
/** What was last cut, copied or dragged, so that it keeps its marks when it is put down. */
let carried = own("");
/** The draft as it was when a phone or an input method began a word. Changing the box would break that off. */
let composing = null;
let shown = null;

const selection = () => ({ start: box.selectionStart, stop: box.selectionEnd });

/** The place in another text with the same row and, as far as it reaches, the same column. */
export function samePlace(place, text, other, rowsDown = 0) {
  const number = rowNumber(text, place);
  const row = rowsOf(other)[number + rowsDown] ?? rowsOf(other).at(-1);
  const start = Math.min(row.start + place - rowsOf(text)[number].start, row.stop);
  return { start, stop: start };
}

/** The range of the old text that an input replaced. The caret tells which of two equal letters it was. */
function replacedRange(old, text, caret, selected) {
  let [start, tail] = [0, 0];
  const shorter = Math.min(old.length, text.length);
  while (tail < Math.min(shorter, text.length - caret) && old.at(-1 - tail) === text.at(-1 - tail)) tail += 1;
  while (start < Math.min(shorter - tail, selected.start) && old[start] === text[start]) start += 1;
  return { start, stop: old.length - tail };
}

function commit(work, edited, before, typing) {
  const caret = selection();
  const whole = composing ? edited : withCopies(work, before, edited, rowNumber(edited.text, caret.stop));
  const place = whole.text === edited.text ? caret : samePlace(caret.stop, edited.text, whole.text);
  state.isPointing = false;
  change(work, whole, { selection: place, typing });
}

function onInput({ inputType = "" }) {
  const [work, old] = [state.open, state.open.draft.text];
  const range = replacedRange(old, box.value, box.selectionEnd, work.selection);
  const text = box.value.slice(range.start, box.value.length - (old.length - range.stop));
  if (inputType === "deleteByDrag") carried = slice(work.draft, range.start, range.stop);
  const piece = inputType.startsWith("insertFrom") && text === carried.text ? carried : own(text);
  const typing = /^(insertText|insertComposition|deleteContent)/.exec(inputType)?.[0];
  commit(work, retyped(work.draft, range, piece), snapshot(work), typing);
}

function onCompositionEnd() {
  const before = composing;
  composing = null;
  if (before?.refrains.length && before.draft !== state.open.draft) {
    commit(state.open, state.open.draft, before, "insertComposition");
  }
}

function onBeforeInput(event) {
  state.open.selection = selection();
  // The browser's own history knows nothing of marks or searches.
  const act = { historyUndo: undo, historyRedo: redo }[event.inputType];
  if (act) event.preventDefault();
  act?.();
}

/** Takes note of where the poet has put the caret. */
export function point() {
  const [now, was] = [selection(), state.open.selection];
  const hasMoved = now.start !== was.start || now.stop !== was.stop;
  if (!hasMoved || box.value !== state.open.draft.text) return;
  Object.assign(state.open, { selection: now, typing: null });
  update({ isPointing: true, choices: null });
}

export function toggleKept(range) {
  const [work, { draft }] = [state.open, state.open];
  change(work, withCopies(work, snapshot(work), toggle(draft, range), rowNumber(draft.text, range.start)));
}

/** Up is -1 and down 1. The row may be a blank one, which is a stanza break. */
export function moveRow(step) {
  const { draft, selection } = state.open;
  const upper = rowNumber(draft.text, selection.start) + Math.min(step, 0);
  if (upper < 0 || upper + 1 >= rowsOf(draft.text).length) return;
  const moved = swapRows(draft, upper);
  change(state.open, moved, { selection: samePlace(selection.start, draft.text, moved.text, step) });
}

function draw() {
  const { draft, selection } = state.open;
  if (box.value === draft.text && shown === state.open) return;
  [shown, composing] = [state.open, null];
  box.value = draft.text;
  box.setSelectionRange(selection.start, selection.stop);
}

export function setUpEditor() {
  subscribe(draw);
  box.disabled = false;
  box.addEventListener("beforeinput", onBeforeInput);
  box.addEventListener("input", onInput);
  box.addEventListener("compositionstart", () => (composing = snapshot(state.open)));
  box.addEventListener("compositionend", onCompositionEnd);
  for (const type of ["cut", "copy"]) {
    box.addEventListener(
      type,
      () => (carried = slice(state.open.draft, box.selectionStart, box.selectionEnd)),
    );
  }
  document.addEventListener("selectionchange", point);
  box.addEventListener("click", () => {
    point();
    update({ isPointing: true });
  });
}
