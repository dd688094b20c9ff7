// The list of drafts: which one a page begins with, and making, opening, removing and catching up with them.

import { call, upload } from "./api.js";
import { byId, make, onPick, reconcile, removeButton } from "./dom.js";
import { samePlace } from "./editor.js";
import { own } from "./marks.js";
import { notify } from "./notices.js";
import { sendUnsent, whenSaved } from "./saving.js";
import { open, openNew, state, subscribe, update, Work } from "./store.js";

const TAB = "verseloom-open";
const STEPS_OVER_RELOAD = 30;

export const titleOf = ({ text, form }) => text.trim().split("\n")[0].slice(0, 80) || `An empty ${form}`;
const workOf = ({ draft, receipt }) => new Work(draft, receipt);
const blank = (settings) => new Work({ ...settings, ...own("") });

async function remove(work) {
  const others = state.works.filter((each) => each !== work);
  if (work === state.open) open(others[0] ?? blank(work.draft));
  update({ works: state.works.filter((each) => each !== work) });
  try {
    await whenSaved(work);
    if (!work.receipt) return;
    await call("remove_draft", { id: work.receipt.id });
    notify(`“${titleOf(work.draft)}” is now under Removed, from where it can be brought back.`);
  } catch (error) {
    update({ works: [work, ...state.works] });
    throw error;
  }
}

function draftRow(work) {
  const title = make("button", { className: "plain title", onclick: () => open(work) });
  const cross = removeButton("", () => remove(work));
  const draw = () => {
    if (title.textContent !== titleOf(work.draft)) title.textContent = titleOf(work.draft);
    title.ariaCurrent = String(work === state.open);
    cross.title = cross.ariaLabel = `Remove “${titleOf(work.draft)}”`;
  };
  return { element: make("li", {}, title, cross), draw };
}

/** Takes in what other tabs have saved, unless this one has changed anything in the meantime. */
export async function catchUp() {
  const versions = () => JSON.stringify(state.works.map((work) => [work.writer, work.version, work.isSaved]));
  const [before, wasSaved] = [versions(), state.works.every((work) => work.isSaved)];
  const { drafts, texts, forms } = await call("start");
  if (!wasSaved || versions() !== before) return;
  const listed = (work) => drafts.find(({ receipt }) => receipt.id === work.receipt?.id);
  const current = (work) => {
    const latest = listed(work);
    if (!latest || latest.receipt.digest === work.receipt.digest) return work;
    const selection = samePlace(work.selection.stop, work.draft.text, latest.draft.text);
    return Object.assign(workOf(latest), {
      selection,
      past: [...work.past, { draft: work.draft, selection: work.selection }],
    });
  };
  const known = state.works.filter((work) => work === state.open || listed(work));
  const added = drafts.filter((each) => !known.some((work) => listed(work) === each));
  const works = known.map(current);
  const opened = works[known.indexOf(state.open)];
  update({ works: [...added.map(workOf), ...works], texts, forms });
  if (opened !== state.open) open(opened);
}

function rememberTab() {
  const { writer, receipt, draft, selection, past, future } = state.open;
  const tab = { writer, id: receipt?.id, draft, selection };
  sessionStorage.setItem(TAB, JSON.stringify({ ...tab, draft: receipt ? null : draft }));
  const steps = { past: past.slice(-STEPS_OVER_RELOAD), future: future.slice(-STEPS_OVER_RELOAD) };
  sessionStorage.setItem(TAB, JSON.stringify({ ...tab, ...steps })); // This one may not fit.
}

/** The draft that this tab had before a reload; else the latest, unless the command line gave another corpus. */
function firstWork(works, tab, sent, settings) {
  const last = sent.get(tab?.writer) ?? { id: tab?.id };
  const work = last.work ?? works.find((each) => last.id && each.receipt?.id === last.id);
  if (work && work.draft.text === tab.draft?.text) {
    return Object.assign(work, { past: tab.past ?? [], future: tab.future ?? [], selection: tab.selection });
  }
  if (work) return work;
  if (tab?.draft?.text === "" && !tab.id) return blank(tab.draft);
  const [corpus] = settings.texts;
  const suits = ({ draft }) => corpus.id === "sample" || draft.texts.some((text) => text.id === corpus.id);
  return works.find(suits) ?? blank(settings);
}

/** Gives the server's first answer, and the works to begin with. */
export async function loadDrafts() {
  const tab = JSON.parse(sessionStorage.getItem(TAB));
  const sent = await sendUnsent(tab?.writer);
  const answer = await call("start");
  const unsent = [...sent.values()].flatMap(({ work }) => work ?? []);
  const saved = answer.drafts.filter(
    ({ receipt }) => !unsent.some((work) => work.receipt?.digest === receipt.digest),
  );
  const works = [...unsent, ...saved.map(workOf)];
  // A duplicate of this tab would get a copy of it, and take itself for the same writer.
  sessionStorage.removeItem(TAB);
  return {
    answer,
    works,
    first: firstWork(works, tab, sent, answer.blank),
  };
}

export function setUpDrafts({ most_upload_bytes }) {
  subscribe(() => reconcile(byId("drafts"), state.works, (work) => work, draftRow));
  byId("new-draft").onclick = () => {
    open(blank(state.open.draft));
    byId("poem").focus();
  };
  onPick(byId("open-draft"), byId("draft-file"), async ([file]) => {
    const [asker, version] = [state.open, state.open.version];
    const { draft } = await upload("open_draft", file, most_upload_bytes);
    const opened = { ...draft, texts: draft.texts.length ? draft.texts : asker.draft.texts };
    if (state.open === asker && asker.version === version) openNew(opened);
    else update({ works: [Object.assign(new Work(opened), { version: 1 }), ...state.works] });
  });
  addEventListener("pagehide", rememberTab);
  addEventListener("focus", () => catchUp().catch(() => {})); // Saving reports a server that has gone.
}
