// Making a new draft out of this one's text: by erasure, N+7 or cut-up.

import { byId, download } from "./dom.js";
import { fileName } from "./exports.js";
import { cancel, search } from "./search.js";
import { openNew, state, subscribe } from "./store.js";

const [dialog, picture, note] = ["erasure-dialog", "erasure", "erasure-note"].map(byId);
let erasure = null;

const drawing = () => erasure.pictures[byId("erasure-fades").checked ? "fade" : "black"];

function draw() {
  URL.revokeObjectURL(picture.src);
  picture.hidden = byId("erasure-take").disabled = byId("erasure-save").disabled = !erasure;
  if (!erasure) return;
  picture.src = URL.createObjectURL(new Blob([drawing()], { type: "image/svg+xml" }));
  picture.alt = note.textContent = erasure.draft.text;
}

function erase() {
  erasure = null;
  note.textContent = `Looking for a ${state.open.draft.form} in this text…`;
  draw();
  if (!dialog.open) dialog.showModal();
  return search("erase", null, ({ found = [], error }) => {
    [erasure] = found;
    note.textContent = error?.message ?? "";
    draw();
  });
}

function transform(name) {
  return search(name, null, ({ found, error }) => {
    if (error) throw error;
    if (found.length) openNew(found[0].draft);
  });
}

export function setUpProcedures() {
  for (const button of byId("procedures").children) {
    subscribe(() => (button.disabled = !state.open.draft.text.trim()));
    button.onclick = () => (button.value === "erase" ? erase() : transform(button.value));
  }
  byId("erasure-again").onclick = erase;
  byId("erasure-fades").onchange = draw;
  byId("erasure-save").onclick = () => download(fileName(erasure.draft, "svg"), drawing());
  byId("erasure-take").onclick = () => {
    openNew(erasure.draft);
    dialog.close();
  };
  dialog.onclose = cancel;
}
