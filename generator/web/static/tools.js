// What can be done with the word and the line in hand. The buttons and the choices stand beside them.

import { byId, make } from "./dom.js";
import { moveRow, point, toggleKept } from "./editor.js";
import { hasFree, rowNumber, rowsOf, wordsAt } from "./marks.js";
import { cancel, offer, rewrite, show } from "./search.js";
import { state, subscribe, update } from "./store.js";
import { boxOf } from "./underlay.js";

const [box, tools, panel] = ["poem", "tools", "offer"].map(byId);
const ROOM = 14;
let drawnChoices = null;

const chosen = () => wordsAt(state.open.draft.text, state.open.selection);
const line = ({ draft, selection } = state.open) =>
  rowsOf(draft.text)[rowNumber(draft.text, selection.start)].ink;

export const ACTS = {
  keep: () => chosen().start < chosen().stop && toggleKept(chosen()),
  "keep-line": () => line().start < line().stop && toggleKept(line()),
  "other-words": () => offer("other_words", chosen()),
  "other-lines": () => offer("other_lines", line()),
  "roll-line": () => rewrite("roll_line"),
  "move-up": () => moveRow(-1),
  "move-down": () => moveRow(1),
};

function placeUnder(element, range) {
  const { left, bottom } = boxOf(range);
  const most = element.offsetParent.clientWidth - element.offsetWidth;
  element.style.left = `${Math.max(Math.min(left + box.offsetLeft, most), 0)}px`;
  element.style.top = `${bottom + 4}px`;
}

/** Beyond the line's end if there is room, where they hide no text. */
function placeTools() {
  const [word, end] = [boxOf(chosen()), boxOf({ start: line().stop - 1, stop: line().stop })];
  const left = box.offsetLeft + end.right + ROOM;
  if (word.top !== end.top || left + tools.offsetWidth > tools.offsetParent.clientWidth) {
    return placeUnder(tools, chosen());
  }
  tools.style.left = `${left}px`;
  tools.style.top = `${(end.top + end.bottom - tools.offsetHeight) / 2}px`;
}

function drawTools() {
  tools.hidden = !state.isPointing || Boolean(state.choices) || line().start === line().stop;
  if (tools.hidden) return;
  const label = hasFree(state.open.draft, chosen()) ? "Keep" : "Let go";
  if (byId("keep").textContent !== label) byId("keep").textContent = label;
  byId("keep").disabled = chosen().start === chosen().stop;
  placeTools();
}

function drawInHand() {
  const [frame, range] = [byId("in-hand"), state.choices?.range ?? chosen()];
  frame.hidden = !(state.choices || state.isPointing) || range.start === range.stop;
  if (frame.hidden) return;
  const { left, right, top, bottom } = boxOf(range);
  const sides = { left: left + box.offsetLeft, top, width: right - left, height: bottom - top };
  for (const [side, pixels] of Object.entries(sides)) frame.style[side] = `${pixels}px`;
}

function choiceRow({ draft, shown }) {
  const onclick = () => {
    box.focus({ preventScroll: true });
    show(draft);
  };
  return make("li", {}, make("button", { className: "plain", onclick }, shown));
}

function drawChoices() {
  const { choices } = state;
  if (choices === drawnChoices) return;
  const isOpening = !drawnChoices;
  drawnChoices = choices;
  if (!choices && panel.contains(document.activeElement)) box.focus({ preventScroll: true });
  panel.hidden = !choices;
  if (!choices) return;
  const { range, found = [], refusal, isLines } = choices;
  panel.classList.toggle("lines", isLines || /\s/.test(state.open.draft.text.slice(range.start, range.stop)));
  byId("offer-note").textContent = refusal ?? (found.length ? "" : "Looking…");
  byId("choices").replaceChildren(...found.map(choiceRow));
  placeUnder(panel, range);
  if (isOpening) panel.scrollIntoView({ block: "nearest" });
}

function onPointerDown({ target }) {
  if (!target.closest("#page, .edits") && (state.isPointing || state.choices))
    update({ isPointing: false, choices: null });
}

export function setUpTools() {
  subscribe(drawTools);
  subscribe(drawChoices);
  subscribe(drawInHand);
  for (const button of document.querySelectorAll("[data-act]")) {
    button.onclick = () => {
      point();
      if (tools.contains(document.activeElement)) box.focus({ preventScroll: true });
      return ACTS[button.dataset.act]();
    };
  }
  // The caret stays in the poem while these are pressed.
  for (const part of document.querySelectorAll("#tools, #offer, #numbers, .edits")) {
    part.addEventListener("mousedown", (event) => event.preventDefault());
  }
  box.addEventListener("click", ({ altKey }) => altKey && ACTS.keep());
  byId("offer-close").onclick = cancel;
  document.addEventListener("pointerdown", onPointerDown);
  new ResizeObserver(() => {
    if (state.choices) placeUnder(panel, state.choices.range);
    drawTools();
    drawInHand();
  }).observe(box);
}
