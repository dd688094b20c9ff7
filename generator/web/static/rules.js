// The rules. The server says which there are; the draft holds their values, just as they are typed.

import { byId, make, showValue } from "./dom.js";
import { change, state, subscribe } from "./store.js";

function controlFor({ name, kind, hint, choices }) {
  if (kind === "flag") return make("input", { name, type: "checkbox" });
  if (kind === "choice") {
    const options = choices.map((value) => make("option", { value }, value.split("/").pop()));
    return make("select", { name }, make("option", { value: "" }, "as usual"), ...options);
  }
  const inputMode = { whole: "numeric", number: "decimal" }[kind] ?? "text";
  return make("input", { name, placeholder: hint, inputMode, autocomplete: "off" });
}

function drawField(field) {
  const [control, note] = [controlFor(field), make("p", { className: "note" })];
  subscribe(() => {
    const value = state.open.draft.options[field.name];
    if (field.kind === "flag") control.checked = Boolean(value);
    else showValue(control, Array.isArray(value) ? value.join(", ") : value);
    note.textContent = Object.hasOwn(field.notes, value) ? field.notes[value] : "";
  });
  control.oninput = () => {
    const value = field.kind === "flag" ? control.checked : control.value;
    change(
      state.open,
      { options: { ...state.open.draft.options, [field.name]: value || undefined } },
      { typing: field.name },
    );
  };
  return [make("label", {}, field.label, control), note];
}

function drawGroup({ title, fields }) {
  const inUse = make("span");
  subscribe(() => {
    const used = fields.filter(({ name }) => state.open.draft.options[name] !== undefined);
    const names = used.map(({ label }) => label.toLowerCase()).join(", ");
    if (inUse.textContent !== names) inUse.textContent = names;
  });
  return make("details", {}, make("summary", {}, title, inUse), ...fields.flatMap(drawField));
}

export const setUpRules = ({ groups }) => byId("rules").append(...groups.map(drawGroup));
