// Keeping and letting go. Lines and words count from 0 here; a place is {line, word}.

import { change, state } from "./state.js";

export const isKept = (line, word) => line.kept || word.kept;

export function toggleLine(number) {
  const lines = state.draft.lines.map((line, at) => (at === number ? { ...line, kept: !line.kept } : line));
  change({ lines });
}

/** Keep these words or, if all of them are kept already, let them go. */
export function toggleWords(places) {
  const { lines } = state.draft;
  const kept = !places.every(({ line, word }) => isKept(lines[line], lines[line].words[word]));
  change({
    lines: lines.map((line, number) => {
      const chosen = places.filter((place) => place.line === number).map((place) => place.word);
      if (!chosen.length || (kept && line.kept)) return line;
      // Letting one word of a kept line go leaves its other words kept.
      const words = line.words.map((word, at) => ({
        ...word,
        kept: chosen.includes(at) ? kept : isKept(line, word),
      }));
      return { ...line, words, kept: false };
    }),
  });
}
