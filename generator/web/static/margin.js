// Where the words came from: the passage behind the word in hand, and each source's share.

import { call } from "./api.js";
import { chosenWords, cursor } from "./cursor.js";
import { byId, make } from "./dom.js";
import { hueOf, phraseOf, runsOf } from "./runs.js";
import { state } from "./state.js";

const AROUND = 160;
let shown = null;

/** A line of the source with the run marked. A long one is cut down to what is near the run. */
function marked(text, words) {
  // A run may go on into the source's next line, so settle for as much of its start as is here.
  for (let count = words.length; count > 0; count -= 1) {
    // Words hold only letters, digits, hyphens and apostrophes, so nothing needs escaping.
    const spelt = words.slice(0, count).map((word) => word.text.replace(/['-]/g, "."));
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

async function passageOf({ source, line, words }) {
  if (source === null) return [];
  try {
    const { lines } = await call("passage", { source, line });
    return lines.map((row) =>
      row.line === line
        ? make("p", { className: "cited" }, ...marked(row.text, words))
        : make("p", {}, cut(row.text)),
    );
  } catch (error) {
    return [make("p", {}, error.message)];
  }
}

export async function showOrigin() {
  const line = state.draft.lines[cursor.line];
  const run = cursor.isSet && line && runsOf(line).findLast(({ first }) => first <= cursor.word);
  byId("origin").hidden = !run;
  if (!run) return;
  byId("other-words").textContent =
    `Other words for “${cut(phraseOf(chosenWords().map((at) => line.words[at])))}”`;
  const key = JSON.stringify([run.source, run.line, phraseOf(run.words)]);
  if (key === shown) return;
  shown = key;
  const rows = await passageOf(run);
  if (key !== shown) return;
  byId("origin-name").textContent =
    run.source === null ? "Your own words" : `${run.source}, line ${run.line}`;
  byId("passage").className = hueOf(run.source);
  byId("passage").replaceChildren(...rows);
}

export function drawLegend() {
  const counts = new Map();
  for (const { source } of state.draft.lines.flatMap((line) => line.words)) {
    counts.set(source, (counts.get(source) ?? 0) + 1);
  }
  const rows = [...counts].map(([source, count]) => {
    const share = make("span", { className: "faint" }, `${count} ${count === 1 ? "word" : "words"}`);
    return make("li", { className: hueOf(source) }, source ?? make("i", {}, "your own"), share);
  });
  byId("legend").replaceChildren(...rows);
  byId("woven").hidden = !rows.length;
}
