// The list of texts: ticking, weighing and removing them.

import { readAgain } from "./adding.js";
import { call } from "./api.js";
import { byId, make, reconcile, removeButton, showValue } from "./dom.js";
import { change, state, subscribe, update } from "./store.js";

const sizeOf = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);
/** A text that an old draft names, and that was never found, has no id. */
const keyOf = ({ id, name }) => id ?? name;
const without = (work, text) => work.draft.texts.filter((share) => keyOf(share) !== keyOf(text));

async function remove(text) {
  if (!confirm(`Remove ${text.name} from the workbench?`)) return;
  const work = state.open;
  update(await call("remove_text", { id: text.id }));
  change(work, { texts: without(work, text) });
}

function textRow(text) {
  const { id, name } = text;
  const tick = make("input", { type: "checkbox" });
  const [size, weight] = [make("small"), make("input", { className: "weight", inputMode: "decimal" })];
  const label = `Read ${name} with another column or encoding`;
  const again = make("button", { className: "plain remove", title: label, "aria-label": label }, "⋯");
  const cross = removeButton(`Remove ${name}`, () => remove(text));
  weight.ariaLabel = `Weight of ${name}`;
  again.onclick = () => readAgain(text);
  tick.onchange = () => {
    const share = tick.checked ? [{ id, name, weight: null }] : [];
    change(state.open, { texts: [...without(state.open, text), ...share] });
  };
  weight.oninput = () => {
    const weighed = (share) =>
      keyOf(share) === keyOf(text) ? { ...share, weight: weight.value || null } : share;
    change(state.open, { texts: state.open.draft.texts.map(weighed) }, { typing: `weight ${id}` });
  };
  const draw = ({ bytes, removable }) => {
    const shares = state.open.draft.texts;
    const share = shares.find((each) => keyOf(each) === keyOf(text));
    tick.checked = Boolean(share);
    showValue(size, bytes === undefined ? "missing" : sizeOf(bytes), "textContent");
    showValue(weight, share?.weight);
    weight.hidden =
      !share || (shares.length < 2 && share.weight === null && document.activeElement !== weight);
    weight.placeholder = shares.some((each) => each.weight) ? "1" : "weight";
    again.hidden = cross.hidden = !removable;
  };
  return {
    element: make("li", {}, make("label", {}, tick, make("span", {}, name, " ", size)), weight, again, cross),
    draw,
  };
}

export function setUpTexts() {
  subscribe(() => {
    const missing = state.open.draft.texts.filter(({ id }) => !state.texts.some((text) => text.id === id));
    reconcile(byId("texts"), [...state.texts, ...missing], keyOf, textRow);
  });
}
