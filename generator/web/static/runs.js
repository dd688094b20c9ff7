// A line's runs, and the colour of each source.

/** Each stretch of words with one origin, as {source, line, first, words}. */
export function runsOf(line) {
  const runs = [];
  line.words.forEach((word, at) => {
    const last = runs.at(-1);
    if (last && last.source === word.source && last.line === word.line) last.words.push(word);
    else runs.push({ source: word.source, line: word.line, first: at, words: [word] });
  });
  return runs;
}

export const phraseOf = (words) => words.map((word, at) => (at ? word.before : "") + word.text).join("");

/** The marks after a line's last word. */
export function tailOf(line) {
  return line.text.slice(line.words.reduce((size, word) => size + word.before.length + word.text.length, 0));
}

const HUES = 8;
const hues = new Map();

/** A source holds on to its colour for as long as the page is open. */
export function hueOf(source) {
  if (source === null) return "own";
  if (!hues.has(source)) hues.set(source, `hue-${hues.size % HUES}`);
  return hues.get(source);
}
