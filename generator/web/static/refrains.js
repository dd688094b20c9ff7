// A refrain is one line shown in several places. What is done to it in one place is done in all.

import { rowsOf, slice, splice } from "./marks.js";
import { linesOf } from "./review.js";

// A review lags behind typing and does not count a blank row, so one keystroke hands its refrains to the next.
let last = null;

/** For each refrain, the numbers of its rows. */
export function refrainsOf(work) {
  if (last?.text === work.draft.text && last.form === work.draft.form) return last.refrains;
  const rows = new Map();
  for (const { refrain, at } of linesOf(work)) {
    if (Number.isInteger(refrain)) rows.set(refrain, [...(rows.get(refrain) ?? []), at]);
  }
  return [...rows.values()];
}

/** `after`, with a change to its row `at` made in the other rows that showed the same line `before`. */
export function withCopies(before, after, at, refrains) {
  const [old, now] = [rowsOf(before.text), rowsOf(after.text)];
  const places = refrains.find((rows) => rows.includes(at));
  if (!places || old.length !== now.length) return after;
  const line = slice(after, now[at].ink.start, now[at].ink.stop);
  const isCopy = (row) =>
    row !== at && old[row].text.trim() === old[at].text.trim() && old[row].text === now[row].text;
  const draft = places.filter(isCopy).reduceRight((whole, row) => splice(whole, now[row].ink, line), after);
  last = { text: draft.text, form: draft.form, refrains };
  return draft;
}
