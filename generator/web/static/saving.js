// Every change goes to the server as it is made. Until the server has it, it waits in the browser's storage,
// from where the next page to load sends it.

import { call } from "./api.js";
import { byId } from "./dom.js";
import { notify } from "./notices.js";
import { state, subscribe, update, Work } from "./store.js";

const UNSENT = "verseloom-unsent ";
const [RETRY_MILLISECONDS, PATIENCE_MILLISECONDS] = [1000, 10_000];
const [saving, shelved] = [new WeakMap(), new WeakMap()];

const saveOf = ({ draft, receipt, writer, version }) => ({ draft, receipt, writer, serial: version });
const send = (save) => call("save_draft", save, { signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) });

function shelve(work) {
  shelved.set(work, work.version);
  try {
    if (work.isSaved) localStorage.removeItem(UNSENT + work.writer);
    else localStorage.setItem(UNSENT + work.writer, JSON.stringify(saveOf(work)));
  } catch {
    shelved.delete(work); // The storage is full or forbidden, so leaving the page will ask first.
  }
}

async function saveUntilDone(work) {
  while (!work.isSaved) {
    const save = saveOf(work);
    try {
      const { receipt } = await send(save);
      if (work.receipt && work.receipt.id !== receipt.id) {
        notify("This draft was changed or removed elsewhere, so yours is saved beside it.", true);
      }
      Object.assign(work, { receipt, savedVersion: save.serial, failure: null });
      shelve(work);
    } catch (error) {
      work.failure = error.message;
      update();
      await new Promise((wake) => setTimeout(wake, RETRY_MILLISECONDS));
    }
  }
  saving.delete(work);
  update();
}

/** Resolves once the server has all of this work. */
export const whenSaved = (work) => saving.get(work) ?? Promise.resolve();

function saveChanges() {
  const unsaved = state.works.filter((work) => !work.isSaved);
  for (const work of unsaved) {
    if (shelved.get(work) !== work.version) shelve(work);
    if (!saving.has(work)) saving.set(work, saveUntilDone(work));
  }
  const failure = unsaved.find((work) => work.failure)?.failure;
  const status = unsaved.length ? "Saving" : "Saved";
  byId("saved").textContent = failure ? "Not saved" : status;
  byId("saved").classList.toggle("fault", Boolean(failure));
  byId("unsaved").textContent = failure ? `Not saved yet. Trying again. ${failure}` : "";
}

/** Sends what earlier pages left. For each of their writers it gives {id} if it is saved, or else {work}. */
export async function sendUnsent(ownWriter) {
  const sent = new Map();
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(UNSENT))) {
    const stored = localStorage.getItem(key);
    const save = JSON.parse(stored);
    if (!save) continue;
    try {
      sent.set(save.writer, { id: (await send(save)).receipt.id });
    } catch {
      const work = Object.assign(new Work(save.draft, save.receipt), { version: 1 });
      // The server may have had it after all, so a reloaded tab goes on as the writer that it was.
      if (save.writer === ownWriter) Object.assign(work, { writer: ownWriter, version: save.serial });
      shelve(work);
      sent.set(save.writer, { work });
      if (save.writer === ownWriter) continue;
    }
    // Its page may be open still, and have put a later change there.
    if (localStorage.getItem(key) === stored) localStorage.removeItem(key);
  }
  return sent;
}

export function setUpSaving() {
  subscribe(saveChanges);
  addEventListener("beforeunload", (event) => {
    const isAtRisk = (work) => !work.isSaved && (work.failure || !shelved.has(work));
    if (state.works.some(isAtRisk)) event.preventDefault();
  });
}
