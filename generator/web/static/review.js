// What the server makes of the open draft: which rows are lines, and their faults, beats and rhymes.

import { call } from "./api.js";
import { byId, make } from "./dom.js";
import { rowNumber, rowsOf } from "./marks.js";
import { state, subscribe, update } from "./store.js";

const RETRY_MILLISECONDS = 2000;
let isAsking = false;

/** What is kept does not bear on a review, so keeping a word asks for no new one. */
const isAbout = (review, draft) =>
  ["text", "form", "options", "texts"].every((key) => review?.draft[key] === draft[key]);

/** One at a time, or reviews that wait for a search would use up the connections that saving needs. */
async function keepReviewing() {
  if (isAsking) return;
  isAsking = true;
  while (!isAbout(state.open.review, state.open.draft)) {
    const [work, { draft }] = [state.open, state.open];
    try {
      work.review = { ...(await call("review", { draft })), draft };
      update();
    } catch {
      await new Promise((wake) => setTimeout(wake, RETRY_MILLISECONDS)); // Saving reports the cause.
    }
  }
  isAsking = false;
}

/** The reviewed lines, each with its `number` and the `row` that it has now, for a review lags behind typing. */
export function linesOf({ review, draft }) {
  if (!review) return [];
  const [old, now] = [rowsOf(review.draft.text), rowsOf(draft.text)];
  const firstChanged = old.findIndex((row, at) => row.text !== now[at]?.text);
  return review.lines.flatMap((line, number) => {
    const was = rowNumber(review.draft.text, line.start);
    const at = firstChanged < 0 || was <= firstChanged ? was : was + now.length - old.length;
    if (!now[at] || (was > firstChanged && at <= firstChanged)) return [];
    const shift = now[at].start - old[was].start;
    const moved = (ranges = []) =>
      now[at].text !== old[was].text
        ? []
        : ranges.map((each) => ({ ...each, start: each.start + shift, stop: each.stop + shift }));
    const isFaulty = review.faults.some((fault) => fault.line === number + 1);
    return {
      ...line,
      number: number + 1,
      at,
      row: now[at],
      words: moved(line.words),
      gaps: moved(line.gaps),
      isFaulty,
    };
  });
}

function verdictOf({ lines, faults, unfinished }) {
  if (!lines.length) return "";
  const faulty = new Set(faults.map((fault) => fault.line).filter(Boolean)).size;
  const remarks = faults.filter((fault) => !fault.line).map((fault) => `The draft ${fault.message}.`);
  if (faulty) remarks.push(faulty === 1 ? "One line breaks the rules." : `${faulty} lines break the rules.`);
  return remarks.join(" ") || (unfinished ? "It is not complete yet." : "It obeys the form and the rules.");
}

let drawn;

function draw() {
  const { review, draft } = state.open;
  byId("verdict").ariaBusy = String(!isAbout(review, draft));
  if (review === drawn) return;
  drawn = review;
  const faults = review?.faults ?? [];
  byId("complete").disabled = !review?.unfinished;
  byId("verdict").textContent = review ? (review.refusal ?? verdictOf(review)) : "";
  byId("verdict").classList.toggle("fault", Boolean(review?.refusal || faults.length));
  const rows = faults
    .filter(({ line }) => line)
    .map(({ line, message }) => make("li", {}, `Line ${line}: ${message}`));
  byId("faults").replaceChildren(...rows);
}

export function setUpReview() {
  subscribe(draw);
  subscribe(keepReviewing);
}
