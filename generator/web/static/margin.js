// Where the words came from: the passage behind the word in hand, and each source's share.

import { call } from "./api.js";
import { byId, make } from "./dom.js";
import { state, subscribe } from "./store.js";
import { hueOf } from "./underlay.js";

const WORDS = /[\p{L}\p{N}]+(?:['’-][\p{L}\p{N}]+)*/gu;
const AROUND = 160;
let [shown, counted] = [null, null];

/** A line of the source with the run marked. A long one is cut down to what is near the run. */
function marked(text, words) {
  // A run may go on into the source's next line, so settle for as much of its start as is here.
  for (let count = words.length; count > 0; count -= 1) {
    // Words hold only letters, digits, hyphens and apostrophes, so nothing needs escaping.
    const spelt = words.slice(0, count).map((word) => word.replace(/['’-]/g, "."));
    const found = new RegExp(`(?<![a-z])${spelt.join("[^\\p{L}\\p{N}]*")}(?![a-z])`, "iu").exec(text);
    if (!found) continue;
    const [before, after] = [text.slice(0, found.index), text.slice(found.index + found[0].length)];
    return [
      before.length > AROUND ? `…${before.slice(-AROUND)}` : before,
      make("mark", {}, found[0]),
      cut(after),
    ];
  }
  return [cut(text)];
}

const cut = (text) => (text.length > AROUND ? `${text.slice(0, AROUND)}…` : text);

async function passageOf(source, words) {
  try {
    const { lines } = await call("passage", source);
    return lines.map((row) =>
      row.line === source.line
        ? make("p", { className: "cited" }, ...marked(row.text, words))
        : make("p", {}, cut(row.text)),
    );
  } catch (error) {
    return [make("p", {}, error.message)];
  }
}

const wordsIn = (text, { start, stop } = {}) => text.slice(start, stop).match(WORDS) ?? [];

async function drawOrigin() {
  const { draft, selection } = state.open;
  if (!state.isPointing && shown?.work === state.open) return;
  const isAt = ({ start, stop }) => start <= selection.start && selection.start <= stop;
  const source = state.isPointing ? draft.sources.findLast(isAt) : null;
  const key = JSON.stringify(source);
  if (key === shown?.key) return;
  const asked = (shown = { key, work: state.open });
  const rows = source ? await passageOf(source, wordsIn(draft.text, source)) : [];
  if (asked !== shown) return;
  byId("origin").hidden = !source;
  byId("origin-name").textContent = source ? `${source.name}, line ${source.line}` : "";
  byId("passage").className = hueOf(source);
  byId("passage").replaceChildren(...rows);
}

function drawLegend() {
  const { draft } = state.open;
  if (draft === counted) return;
  counted = draft;
  const counts = new Map();
  let ownWords = wordsIn(draft.text).length;
  for (const source of draft.sources) {
    const count = wordsIn(draft.text, source).length;
    counts.set(source.name, (counts.get(source.name) ?? 0) + count);
    ownWords -= count;
  }
  if (ownWords > 0 && counts.size) counts.set(null, ownWords);
  const rows = [...counts].map(([name, count]) => {
    const share = make("span", { className: "faint" }, `${count} ${count === 1 ? "word" : "words"}`);
    return make("li", { className: hueOf(name && { name }) }, name ?? make("i", {}, "your own"), share);
  });
  byId("legend").replaceChildren(...rows);
  byId("woven").hidden = !rows.length;
}

export function setUpMargin() {
  subscribe(drawOrigin);
  subscribe(drawLegend);
}
