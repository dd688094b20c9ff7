// The word or phrase in hand: from `anchor` to `word` in one line.

import { state } from "./state.js";

const listeners = [];

/** `isSet` is false until the poet has pointed at something. */
export const cursor = { line: 0, word: 0, anchor: 0, isSet: false };

export const onCursor = (listener) => listeners.push(listener);

const within = (number, count) => Math.max(0, Math.min(number, count - 1));

export function moveCursor(line, word, anchor = word, isSet = true) {
  const { lines } = state.draft;
  cursor.line = within(line, lines.length);
  const count = lines[cursor.line]?.words.length ?? 0;
  Object.assign(cursor, { word: within(word, count), anchor: within(anchor, count), isSet });
  for (const listener of listeners) listener();
}

/** After the draft has changed under it. */
export const settleCursor = () => moveCursor(cursor.line, cursor.word, cursor.anchor, cursor.isSet);

export function chosenWords() {
  const words = state.draft.lines[cursor.line]?.words ?? [];
  const [first, last] = [Math.min(cursor.anchor, cursor.word), Math.max(cursor.anchor, cursor.word)];
  return [...words.keys()].slice(first, last + 1);
}
