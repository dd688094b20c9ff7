// The one owner of the page's state. Everything else reads `state`, asks for changes here, and is told of them.
//
// An answer from the server belongs to the work that asked for it. A search belongs to one version of it too:
// any change to the draft, or a move to another, ends the search, so a late answer finds nowhere to land.

const MOST_STEPS = 100;
const A_PAUSE = 1000;
const listeners = [];

/** One draft in this page. A draft is never changed in place, so its history is a list of drafts. */
export class Work {
  /** With `version`, it lets the server put this page's saves in order. */
  writer = crypto.randomUUID();
  version = 0;
  savedVersion = 0;
  failure = null;
  /** Each step is {draft, selection}. */
  past = [];
  future = [];
  selection = { start: 0, stop: 0 };
  /** The latest answer, with the draft that it is about. */
  review = null;
  typing = null;
  refrainRun = null;

  /** `receipt` names the draft's file and its state. It is null until there is one. */
  constructor(draft, receipt = null) {
    Object.assign(this, { draft, receipt });
  }

  get isSaved() {
    return this.savedVersion === this.version;
  }
}

export const state = {
  works: [],
  open: null,
  texts: [],
  forms: [],
  /** The running search: {progress}. */
  search: null,
  /** What is on offer: {range, found, refusal}. */
  choices: null,
  /** The poet has pointed at a word, and not typed since. */
  isPointing: false,
};

export const subscribe = (listener) => listeners.push(listener);

export function update(changes = {}) {
  Object.assign(state, changes);
  for (const listener of listeners) listener();
}

function show(work, draft, selection) {
  Object.assign(work, { draft, selection, version: work.version + 1 });
  update(work === state.open ? { search: null, choices: null } : {});
}

/** Keystrokes of one `typing`, such as into one box, are one step to undo until there is a pause. */
export function change(work, changes, { selection = work.selection, typing = null } = {}) {
  const goesOn = typing && work.typing?.kind === typing && Date.now() - work.typing.at < A_PAUSE;
  if (!goesOn)
    work.past = [...work.past, { draft: work.draft, selection: work.selection }].slice(-MOST_STEPS);
  Object.assign(work, { future: [], typing: typing && { kind: typing, at: Date.now() } });
  show(work, { ...work.draft, ...changes }, selection);
}

function step(work, from, to) {
  if (!from.length) return;
  to.push({ draft: work.draft, selection: work.selection });
  work.typing = null;
  const { draft, selection } = from.pop();
  show(work, draft, selection);
}

export const undo = () => step(state.open, state.open.past, state.open.future);
export const redo = () => step(state.open, state.open.future, state.open.past);

export function open(work) {
  // A new draft that was never touched is not worth a place in the list.
  const works = state.works.filter((each) => each === work || each.receipt || each.version);
  if (!works.includes(work)) works.unshift(work);
  update({ works, open: work, search: null, choices: null, isPointing: false });
}

/** A draft that is new to the workbench, and is to be saved. */
export const openNew = (draft) => open(Object.assign(new Work(draft), { version: 1 }));
