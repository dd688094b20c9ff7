// Faults, beats and rhyme letters, set beside the lines that they belong to.

import { call } from "./api.js";
import { byId } from "./dom.js";

const MARKS = { 0: "×", 1: "/" };
let latest = { key: null, answer: null };

/** What is kept does not bear on a review, so keeping a word asks for no new one. */
const keyOf = ({ form, options, lines }) => JSON.stringify([form, options, lines.map((line) => line.text)]);

function verdictOf(draft, { faults, unfinished }) {
  if (!draft.lines.length) return "";
  const faulty = new Set(faults.map((fault) => fault.line).filter(Boolean)).size;
  const remarks = faults.filter((fault) => !fault.line).map((fault) => `The draft ${fault.message}.`);
  if (faulty) remarks.push(faulty === 1 ? "One line breaks the rules." : `${faulty} lines break the rules.`);
  return remarks.join(" ") || (unfinished ? "It has gaps to fill." : "It obeys the form and the rules.");
}

function paint(draft, review) {
  const { faults, lines, unfinished, refusal } = review;
  [...byId("poem").children].forEach((row, number) => {
    const sound = lines[number];
    const own = faults.filter((fault) => fault.line === number + 1);
    row.querySelector(".fault").textContent = own.map((fault) => fault.message).join("; ");
    Object.assign(row.querySelector(".rhyme"), {
      textContent: sound?.rhyme ?? "",
      title: sound?.meter ?? "",
    });
    row.querySelectorAll(".word").forEach((word, at) => {
      word.dataset.beats = [...(sound?.beats[at] ?? "")].map((beat) => MARKS[beat]).join(" ");
    });
  });
  byId("poem").classList.toggle("prose", Boolean(review.is_prose));
  byId("complete").hidden = !unfinished;
  byId("verdict").textContent = refusal ?? verdictOf(draft, review);
  byId("verdict").classList.toggle(
    "fault",
    Boolean(refusal || faults.some((fault) => fault.line || !unfinished)),
  );
}

export async function showReview(draft) {
  const key = keyOf(draft);
  if (latest.key === key && latest.answer && !latest.answer.refusal) return paint(draft, latest.answer);
  const asked = (latest = { key, answer: null });
  asked.answer = await call("review", { draft }).catch((error) => ({
    faults: [],
    lines: [],
    refusal: error.message,
  }));
  if (latest === asked) paint(draft, asked.answer);
}
