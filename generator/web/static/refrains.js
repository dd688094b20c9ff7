// A refrain is one line shown in several places. What is done to it in one place is done in all.

import { rowsOf, slice, splice } from "./marks.js";
import { linesOf } from "./review.js";

const inkOf = (draft, row) => slice(draft, row.ink.start, row.ink.stop);
const withLine = (draft, rows, line) =>
  rows.reduceRight((whole, row) => splice(whole, rowsOf(draft.text)[row].ink, line), draft);

/**
 * What an edit has to know of the draft before it: {draft, refrains, run}. Each refrain is its rows' numbers.
 * A `run` is the edits so far in one refrain's row. It knows the rows better than a review, which lags.
 */
export function snapshot(work) {
  const { draft, refrainRun: run } = work;
  if (run?.text === draft.text && run.form === draft.form) return { draft, refrains: run.refrains, run };
  const rows = new Map();
  for (const { refrain, at } of linesOf(work)) {
    if (Number.isInteger(refrain)) rows.set(refrain, [...(rows.get(refrain) ?? []), at]);
  }
  return { draft, refrains: [...rows.values()] };
}

/** A line break can show that what was typed beside a refrain was a line of its own, such as a title. */
function afterBreak({ draft, run }, edited) {
  const [old, now] = [rowsOf(draft.text), rowsOf(edited.text)];
  const added = now.length - old.length;
  const isWhole =
    run && now.slice(run.at, run.at + added + 1).some((row) => row.text.trim() === run.line.text);
  if (added < 0 || !isWhole) return edited;
  return withLine(
    edited,
    run.copies.map((row) => (row > run.at ? row + added : row)),
    run.line,
  );
}

/** `edited`, with the change to its row `at` made in the other rows that showed the same line. */
export function withCopies(work, before, edited, at) {
  const { draft, refrains, run } = before;
  const [old, now] = [rowsOf(draft.text), rowsOf(edited.text)];
  if (old.length !== now.length) return afterBreak(before, edited);
  const isCopy = (row) =>
    row !== at && old[row].text.trim() === old[at].text.trim() && old[row].text === now[row].text;
  const copies = refrains.find((rows) => rows.includes(at))?.filter(isCopy) ?? [];
  if (!copies.length) return edited;
  const freeIn = (row) => JSON.stringify(inkOf(draft, old[row]).free);
  // Typing must not let go of what is kept in only one of the places.
  const isAtOdds = edited.text !== draft.text && copies.some((row) => freeIn(row) !== freeIn(at));
  const line = { ...inkOf(edited, now[at]), ...(isAtOdds && { free: [] }) };
  const whole = withLine(
    edited,
    [...copies, at].sort((a, b) => a - b),
    line,
  );
  const first = run?.at === at ? run.line : inkOf(draft, old[at]);
  work.refrainRun = { text: whole.text, form: whole.form, refrains, at, copies, line: first };
  return whole;
}
