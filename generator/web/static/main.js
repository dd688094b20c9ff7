// Starts the page and joins its parts.

import { closeAlternatives } from "./alternatives.js";
import { call } from "./api.js";
import { onCursor, settleCursor } from "./cursor.js";
import { byId } from "./dom.js";
import { noteDraft, setUpDrafts } from "./drafts.js";
import { typingDone } from "./editor.js";
import { setUpExports } from "./exports.js";
import { listenToPoem } from "./gestures.js";
import { drawLegend, showOrigin } from "./margin.js";
import { notify } from "./notices.js";
import { showReview } from "./review.js";
import { drawRules, setUpRules } from "./rules.js";
import { cancel, searchAndShow } from "./search.js";
import { drawSheet, focusCursor, markCursor } from "./sheet.js";
import { onDraft, redo, state, undo } from "./state.js";
import { drawTexts, setUpTexts } from "./texts.js";
import { setUpView } from "./view.js";

let drawnLines = null;

function draw() {
  const { draft, past, future } = state;
  // What is being searched for was asked of another draft, and would overwrite this one.
  cancel();
  closeAlternatives();
  if (draft.lines !== drawnLines) {
    const hadFocus = byId("poem").contains(document.activeElement);
    drawnLines = draft.lines;
    drawSheet();
    settleCursor();
    if (hadFocus) focusCursor();
    drawLegend();
  }
  drawRules();
  drawTexts();
  showReview(draft);
  byId("undo").disabled = !past.length;
  byId("redo").disabled = !future.length;
  for (const button of document.querySelectorAll("#roll, #exports button"))
    button.disabled = !draft.lines.length;
}

async function run(action) {
  await typingDone();
  await searchAndShow(action === "roll" && !state.draft.lines.length ? "write" : action);
}

function onKey(event) {
  const { key, target, shiftKey } = event;
  if (target.closest("dialog")) return;
  if (key === "Escape") {
    closeAlternatives();
    cancel();
  }
  if (!event.ctrlKey && !event.metaKey) return;
  const isTyping = target.matches("input:not([type=checkbox])");
  const act = { enter: () => run("roll"), z: !isTyping && (shiftKey ? redo : undo), y: !isTyping && redo }[
    key.toLowerCase()
  ];
  if (!act) return;
  event.preventDefault();
  // A box gives up its value only when it is left.
  if (isTyping) target.blur();
  act();
}

async function start() {
  setUpView();
  const answer = await call("start");
  for (const warning of answer.warnings) notify(warning, true);
  for (const action of ["write", "roll", "complete"]) byId(action).onclick = () => run(action);
  for (const [id, act] of Object.entries({ undo, redo, cancel })) byId(id).onclick = act;
  document.addEventListener("keydown", onKey);
  onCursor(markCursor);
  onCursor(showOrigin);
  onDraft(draw);
  onDraft(noteDraft);
  listenToPoem();
  setUpRules(answer);
  setUpTexts(answer);
  setUpExports();
  setUpDrafts(answer);
}

// Every refusal by the server ends here, so no handler needs a catch of its own.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  notify(event.reason.message);
});
start();
