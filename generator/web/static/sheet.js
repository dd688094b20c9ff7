// Draws the poem. Its controls only say what they are for, in data-act; `gestures.js` acts on them.

import { chosenWords, cursor } from "./cursor.js";
import { byId, make } from "./dom.js";
import { isKept } from "./keeping.js";
import { hueOf, runsOf, tailOf } from "./runs.js";
import { state } from "./state.js";

const TOOLS = [
  ["roll", "roll", "Roll line"],
  ["lines", "others", "Other ways for line"],
  ["type", "type", "Type line"],
];

/** The poem is one stop for the Tab key, so these are reached by their own keys. */
function lineButton(act, label, settings, text) {
  return make(
    "button",
    { "data-act": act, "aria-label": label, title: label, tabIndex: -1, ...settings },
    text,
  );
}

function drawWord(line, at) {
  const word = line.words[at];
  const settings = {
    className: word.kept ? "word kept" : "word",
    role: "button",
    "aria-pressed": isKept(line, word),
  };
  return make("span", { ...settings, "data-word": at }, word.text);
}

function drawWords(line) {
  const between = (at) => {
    const isInPhrase = line.words[at].kept && line.words[at - 1]?.kept;
    return make("span", { className: isInPhrase ? "between kept" : "between" }, line.words[at].before);
  };
  const runs = runsOf(line).flatMap(({ source, first, words }) => {
    const inner = words.flatMap((_, n) => [n && between(first + n), drawWord(line, first + n)]);
    return [between(first), make("span", { className: `run ${hueOf(source)}` }, ...inner)];
  });
  // A line of gaps alone has no word to hold the focus.
  const tail = line.words.length ? {} : { "data-word": 0 };
  return make("span", { className: "inked" }, ...runs, make("span", tail, tailOf(line)));
}

export function drawLine(line, number) {
  const shown = number + 1;
  const tools = TOOLS.map(([act, text, label]) =>
    lineButton(act, `${label} ${shown}`, { className: "plain" }, text),
  );
  const row = make(
    "li",
    { className: "line", "data-line": number },
    lineButton("keep", `Keep line ${shown}`, { className: "number", "aria-pressed": line.kept }, `${shown}`),
    make("span", { className: "verse", dir: "auto" }, drawWords(line)),
    make("span", { className: "tools" }, ...tools),
    make("span", { className: "rhyme" }),
    make("p", { className: "fault" }),
  );
  row.classList.toggle("kept", line.kept);
  row.classList.toggle("opens-stanza", line.opens_stanza);
  return row;
}

export function drawSheet() {
  const { lines } = state.draft;
  const rows = lines.map(drawLine);
  byId("invitation").hidden = lines.length > 0;
  byId("poem").replaceChildren(...rows);
}

export const placeOf = (word) => ({
  line: Number(word.closest(".line").dataset.line),
  word: Number(word.dataset.word),
});

export function markCursor() {
  const chosen = chosenWords();
  for (const row of byId("poem").children) {
    row.classList.toggle("current", cursor.isSet && Number(row.dataset.line) === cursor.line);
  }
  for (const element of byId("poem").querySelectorAll("[data-word]")) {
    const { line, word } = placeOf(element);
    element.tabIndex = line === cursor.line && word === cursor.word ? 0 : -1;
    element.classList.toggle("chosen", cursor.isSet && line === cursor.line && chosen.includes(word));
  }
}

export const focusCursor = () => byId("poem").querySelector('[data-word][tabindex="0"]')?.focus();
