// A piece is a string with marks: {text, free, sources}. Each mark is a range {start, stop} of it.
// What has no mark is the poet's own, and is kept. A draft is a piece too. Nothing here changes its arguments.

const LISTS = ["free", "sources"];
const LETTER = /[\p{L}\p{N}\p{M}'’-]/u;

export const own = (text) => ({ text, free: [], sources: [] });

export function slice(piece, start, stop = piece.text.length) {
  const inside = (place) => Math.min(Math.max(place, start), stop) - start;
  const cut = (marks) =>
    marks
      .map((mark) => ({ ...mark, start: inside(mark.start), stop: inside(mark.stop) }))
      .filter((mark) => mark.start < mark.stop);
  return { text: piece.text.slice(start, stop), free: cut(piece.free), sources: cut(piece.sources) };
}

export function join(...pieces) {
  const whole = own("");
  for (const piece of pieces) {
    const shift = whole.text.length;
    for (const list of LISTS) {
      for (const mark of piece[list]) {
        const last = whole[list].at(-1);
        const goesOn = last?.stop === mark.start + shift && last.id === mark.id && last.line === mark.line;
        if (goesOn) last.stop = mark.stop + shift;
        else whole[list].push({ ...mark, start: mark.start + shift, stop: mark.stop + shift });
      }
    }
    whole.text += piece.text;
  }
  return whole;
}

export function splice(draft, { start, stop }, piece) {
  return { ...draft, ...join(slice(draft, 0, start), piece, slice(draft, stop)) };
}

export function isKept(piece, { start, stop }) {
  const part = slice(piece, start, stop);
  const stays = part.free.reduceRight(
    (text, free) => text.slice(0, free.start) + text.slice(free.stop),
    part.text,
  );
  return stays.trim() !== "";
}

export const hasFree = (piece, { start, stop }) => {
  const part = slice(piece, start, stop);
  return part.free.some((free) => part.text.slice(free.start, free.stop).trim());
};

/** Keep a range or, if all of it is kept already, let it go. */
export function toggle(draft, range) {
  const part = slice(draft, range.start, range.stop);
  const free = hasFree(draft, range) ? [] : [{ start: 0, stop: part.text.length }];
  return splice(draft, range, { ...part, free });
}

/** A range widened to the whole of any word that it touches. */
export function wordsAt(text, { start, stop }) {
  const isEmpty = start === stop;
  const isLetter = (place) => LETTER.test(text[place] ?? "");
  if (isEmpty || isLetter(start)) while (isLetter(start - 1)) start -= 1;
  if (isEmpty || isLetter(stop - 1)) while (isLetter(stop)) stop += 1;
  return { start, stop };
}

/** The draft after an edit by hand. A word that is respelt becomes the poet's own. */
export function retyped(draft, range, piece) {
  const claim = (whole, { start, stop }) => {
    const cutsWord = (place) =>
      LETTER.test(whole.text[place - 1] ?? "") && LETTER.test(whole.text[place] ?? "");
    for (const place of [start, stop].filter(cutsWord)) {
      const word = wordsAt(whole.text, { start: place, stop: place });
      whole = splice(whole, word, own(whole.text.slice(word.start, word.stop)));
    }
    return whole;
  };
  const edited = splice(claim(draft, range), range, piece);
  return claim(edited, { start: range.start, stop: range.start + piece.text.length });
}

/** Each row's range, and within it that of its `ink`: the row without the spaces at its ends. */
export function rowsOf(text) {
  let start = 0;
  return text.split("\n").map((row) => {
    const first = start + row.length - row.trimStart().length;
    const found = { start, stop: start + row.length, ink: { start: first, stop: first + row.trim().length } };
    start += row.length + 1;
    return { ...found, text: row };
  });
}

export const rowNumber = (text, place) => text.slice(0, place).split("\n").length - 1;

/** The draft with this row and the next changed over. */
export function swapRows(draft, number) {
  const [upper, lower] = rowsOf(draft.text).slice(number);
  const [above, below] = [upper, lower].map((row) => slice(draft, row.start, row.stop));
  return splice(draft, { start: upper.start, stop: lower.stop }, join(below, own("\n"), above));
}
