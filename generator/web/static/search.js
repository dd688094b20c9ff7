// Asking for new words: one search at a time, with progress and a way to cancel.

import { call } from "./api.js";
import { byId } from "./dom.js";
import { clearNotices } from "./notices.js";
import { change, state } from "./state.js";

const POLL_MILLISECONDS = 300;
let running = null;

function watch(ticket) {
  const began = performance.now();
  return setInterval(async () => {
    const { progress } = await call("progress", { ticket }).catch(() => ({}));
    if (running?.ticket !== ticket || !progress) return;
    // Sent again, in case the first overtook the search itself.
    if (running.isCancelled) return cancel();
    byId("progress-text").textContent = `${progress} (${Math.round((performance.now() - began) / 1000)} s)`;
    byId("progress").hidden = false;
  }, POLL_MILLISECONDS);
}

/** The drafts that were found. None if it was cancelled, as it is by any change to the draft. */
export async function search(action, details = {}) {
  if (running) return [];
  const { draft } = state;
  const ticket = crypto.randomUUID();
  const timer = watch(ticket);
  running = { ticket, isCancelled: false };
  clearNotices();
  byId("sheet").ariaBusy = "true";
  try {
    const { drafts } = await call("search", { action, ticket, draft, ...details });
    return running.isCancelled ? [] : drafts;
  } catch (error) {
    if (running.isCancelled) return [];
    throw error;
  } finally {
    clearInterval(timer);
    running = null;
    byId("progress").hidden = true;
    byId("sheet").ariaBusy = "false";
  }
}

export async function searchAndShow(action, details) {
  const [found] = await search(action, details);
  if (found) change({ lines: found.lines });
}

export async function cancel() {
  if (!running) return;
  running.isCancelled = true;
  byId("progress-text").textContent = "Cancelling";
  await call("cancel", { ticket: running.ticket });
}
