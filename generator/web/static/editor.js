// Typing a line, with its faults shown as it grows.

import { call } from "./api.js";
import { moveCursor } from "./cursor.js";
import { byId, make } from "./dom.js";
import { showReview } from "./review.js";
import { drawLine, focusCursor } from "./sheet.js";
import { change, state } from "./state.js";

const PAUSE_MILLISECONDS = 150;
let finishing = Promise.resolve();

/** Resolves once a line that was being typed is in the draft. */
export function typingDone() {
  if (document.activeElement.matches("#poem input")) document.activeElement.blur();
  return finishing;
}

/** From 0. The number after the last line adds one. */
export function typeLine(number) {
  const { draft } = state;
  const line = draft.lines[number] ?? { text: "", words: [], kept: false, opens_stanza: false };
  const old = byId("poem").children[number];
  const row = drawLine(line, number);
  const input = make("input", {
    value: line.text,
    placeholder: "Your line, with ___ for a word to find",
    "aria-label": `Line ${number + 1}`,
  });
  const retyped = async () => (await call("retype", { draft, line: number + 1, text: input.value })).draft;
  let [timer, isOpen] = [null, true];

  async function preview() {
    const text = input.value;
    const typed = text.trim() && (await retyped());
    if (typed && isOpen && text === input.value) await showReview(typed);
  }

  async function close(isAccepted, takesFocus) {
    isOpen = false;
    clearTimeout(timer);
    const typed = isAccepted && input.value.trim() !== line.text && (await retyped().catch(reopen));
    if (old) row.replaceWith(old);
    else row.remove();
    byId("invitation").hidden = state.draft.lines.length > 0;
    if (typed) change({ lines: typed.lines });
    showReview(state.draft);
    if (!takesFocus) return;
    moveCursor(number, 0);
    if (old) focusCursor();
    else byId("add-line").focus();
  }

  /** What was typed stays in its box if the server will not take it. */
  function reopen(error) {
    isOpen = true;
    finishing = Promise.resolve();
    throw error;
  }

  const finish = (isAccepted, takesFocus) => isOpen && (finishing = close(isAccepted, takesFocus));
  input.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(preview, PAUSE_MILLISECONDS);
  };
  input.onblur = () => void (document.hasFocus() && finish(true, false));
  input.onkeydown = ({ key, isComposing }) => {
    if (!isComposing && (key === "Enter" || key === "Escape")) finish(key === "Enter", true);
  };
  row.querySelector(".verse").replaceWith(input);
  row.querySelector(".tools").replaceChildren();
  if (old) old.replaceWith(row);
  else byId("poem").append(row);
  byId("invitation").hidden = true;
  input.focus();
  showReview(draft);
}
