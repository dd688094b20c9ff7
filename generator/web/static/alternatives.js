// Other words or lines, to pick from.

import { byId, make } from "./dom.js";
import { tailOf } from "./runs.js";
import { search } from "./search.js";
import { focusCursor } from "./sheet.js";
import { change } from "./state.js";

/** A line with the words at either end that have not changed in grey. */
function contrasted(line, old) {
  const same = (at) => line.words.at(at).text === old.words.at(at)?.text;
  const count = line.words.length;
  let [head, tail] = [0, 0];
  while (head < count && same(head)) head += 1;
  while (head + tail < count && same(-1 - tail)) tail += 1;
  const words = line.words.map((word, at) =>
    make("span", { className: at < head || at >= count - tail ? "same" : "" }, word.before + word.text),
  );
  return [...words, tailOf(line)];
}

/** With no words named, for the whole line. Both count from 0. */
export async function offerAlternatives(draft, line, words = []) {
  const found = await search("alternatives", { line: line + 1, words: words.map((word) => word + 1) });
  if (!found.length) return;
  const choices = found.map(({ lines }) => {
    const onclick = () => {
      change({ lines });
      focusCursor();
    };
    // Prose comes back as one line, however many it had.
    const shown = contrasted(lines[line] ?? lines[0], draft.lines[line]);
    return make("li", {}, make("button", { onclick }, ...shown));
  });
  byId("alternatives-title").textContent = `Other ways for line ${line + 1}`;
  byId("choices").replaceChildren(...choices);
  byId("alternatives").hidden = false;
  choices[0].firstChild.focus();
}

export function closeAlternatives() {
  const hadFocus = byId("alternatives").contains(document.activeElement);
  byId("alternatives").hidden = true;
  if (hadFocus) focusCursor();
}
