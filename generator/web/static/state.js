// The open draft and its history. A draft is never changed in place, so history is a list of drafts.

const MOST_STEPS = 100;
const listeners = [];

export const state = { draft: null, past: [], future: [] };

/** `listener` is called after each change of draft, and told whether the change needs saving. */
export const onDraft = (listener) => listeners.push(listener);

function show(draft, isEdit) {
  state.draft = draft;
  for (const listener of listeners) listener(isEdit);
}

export function begin(draft, { past = [], future = [] } = {}) {
  Object.assign(state, { past, future });
  show(draft, false);
}

export function change(changes) {
  const draft = { ...state.draft, ...changes };
  if (JSON.stringify(draft) === JSON.stringify(state.draft)) return;
  state.past = [...state.past, state.draft].slice(-MOST_STEPS);
  state.future = [];
  show(draft, true);
}

function step(from, to) {
  if (!from.length) return;
  to.push(state.draft);
  show(from.pop(), true);
}

export const undo = () => step(state.past, state.future);
export const redo = () => step(state.future, state.past);
