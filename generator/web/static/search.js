// Asking for new words, with progress and a way to cancel.

import { call } from "./api.js";
import { byId } from "./dom.js";
import { samePlace } from "./editor.js";
import { isKept } from "./marks.js";
import { clearNotices } from "./notices.js";
import { change, openNew, state, subscribe, update } from "./store.js";

const POLL_MILLISECONDS = 300;
const TAB = "verseloom-tab";
let sent = null;

/** A tab's searches are numbered upwards, so that a new one ends the old, even one from before a reload. */
function nextTicket() {
  const last = JSON.parse(sessionStorage.getItem(TAB)) ?? { tab: crypto.randomUUID(), number: 0 };
  const ticket = { tab: last.tab, number: Math.max(last.number + 1, Date.now()) };
  sessionStorage.setItem(TAB, JSON.stringify(ticket));
  return ticket;
}

async function watch(search) {
  const began = performance.now();
  while (state.search === search) {
    await new Promise((wake) => setTimeout(wake, POLL_MILLISECONDS));
    const { progress } =
      state.search === search ? await call("progress", search.ticket).catch(() => ({})) : {};
    if (progress) search.progress = `${progress} (${Math.round((performance.now() - began) / 1000)} s)`;
    if (progress) update();
  }
}

/** Calls `take` with what was found, unless the search has been ended by then. */
export async function search(action, selection, take, choices = null) {
  const own = { ticket: nextTicket(), progress: "", choices };
  clearNotices();
  update({ search: own, choices });
  sent = own;
  watch(own);
  const asked = { action, selection, draft: state.open.draft, ...own.ticket };
  const answer = await call("search", asked).catch((error) => ({ error }));
  if (state.search !== own) return;
  sent = state.search = null;
  try {
    take(answer);
  } finally {
    update();
  }
}

export function show(draft) {
  const { selection, draft: old } = state.open;
  change(state.open, draft, { selection: samePlace(selection.start, old.text, draft.text) });
}

/** "write", "roll", "complete" or "roll_line". */
export function rewrite(action) {
  const { draft, selection } = state.open;
  if (action === "roll" && !draft.text.trim()) action = "write";
  return search(action, selection, ({ found, error }) => {
    if (error) throw error;
    if (!found.length) return;
    // Writing afresh must not take away what the poet has kept.
    const hasKept = isKept(draft, { start: 0, stop: draft.text.length });
    (action === "write" && hasKept ? openNew : show)(found[0].draft);
  });
}

/** "other_words" or "other_lines". The offer stands beside `range`. */
export function offer(action, range) {
  const choices = { range, isLines: action === "other_lines" };
  const take = ({ found, error }) => (state.choices = { ...choices, found, refusal: error?.message });
  return search(action, state.open.selection, take, choices);
}

export const cancel = () => update({ search: null, choices: null });

function tellServer() {
  if (sent) call("cancel", sent.ticket, { keepalive: true }).catch(() => {}); // The next search ends it too.
  sent = null;
}

function draw() {
  if (state.search?.choices && !state.choices) state.search = null;
  if (sent !== state.search) tellServer();
  byId("progress-text").textContent = state.search?.progress ?? "";
  byId("progress").hidden = !state.search?.progress;
  byId("sheet").ariaBusy = String(Boolean(state.search));
}

export function setUpSearch() {
  subscribe(draw);
  for (const action of ["write", "roll", "complete"]) byId(action).onclick = () => rewrite(action);
  byId("cancel").onclick = cancel;
  addEventListener("pagehide", tellServer);
}
