// The keyboard. No plain letter is a command, so typing can never run one.

import { byId } from "./dom.js";
import { point } from "./editor.js";
import { rewrite } from "./search.js";
import { redo, undo, update } from "./store.js";
import { ACTS } from "./tools.js";

const ANYWHERE = {
  "Ctrl+enter": () => rewrite("roll"),
  "Ctrl+z": undo,
  "Ctrl+Shift+z": redo,
  "Ctrl+y": redo,
  escape: () => update({ search: null, choices: null, isPointing: false }),
};
const IN_THE_POEM = {
  "Ctrl+k": ACTS.keep,
  "Ctrl+j": ACTS["keep-line"],
  "Ctrl+.": ACTS["other-words"],
  "Ctrl+,": ACTS["other-lines"],
  "Ctrl+Shift+enter": ACTS["roll-line"],
  "Alt+arrowup": ACTS["move-up"],
  "Alt+arrowdown": ACTS["move-down"],
};

function onKey(event) {
  const { key = "", target, ctrlKey, metaKey, altKey, shiftKey, isComposing } = event;
  if (isComposing || target.closest("dialog")) return;
  const name = [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && "Shift", key.toLowerCase()]
    .filter(Boolean)
    .join("+");
  const act = ANYWHERE[name] ?? (target === byId("poem") && IN_THE_POEM[name]);
  if (!act) return;
  event.preventDefault();
  point();
  act();
}

export const setUpKeys = () => document.addEventListener("keydown", onKey);
