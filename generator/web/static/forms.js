// Choosing a form, and making one of the poet's own.

import { call } from "./api.js";
import { byId, make, reconcile, showValue } from "./dom.js";
import { change, state, subscribe, update } from "./store.js";

const [dialog, name, toml, fault] = ["form-dialog", "form-name", "form-toml", "form-fault"].map(byId);
/** The form that the dialog began from. */
let pattern = null;

const chosen = () => state.forms.find((form) => form.name === state.open.draft.form);

function draw() {
  const { form } = state.open.draft;
  const names = [...new Set([...state.forms.map((each) => each.name), form])];
  reconcile(
    byId("form"),
    names,
    (value) => value,
    (value) => ({ element: make("option", { value }, value) }),
  );
  showValue(byId("form"), form);
  byId("form-description").textContent = chosen()?.description ?? "This form is no longer here.";
  byId("edit-form").textContent = chosen()?.is_own ? "Change this form" : "Make your own from this";
}

function edit() {
  // What was typed is still there if the dialog was closed by accident.
  if (!pattern || pattern.name !== chosen()?.name) {
    pattern = chosen() ?? { name: state.open.draft.form, toml: "" };
    [name.value, toml.value] = [pattern.is_own === false ? `my ${pattern.name}` : pattern.name, pattern.toml];
  }
  fault.textContent = "";
  byId("form-remove").hidden = !pattern.is_own;
  dialog.showModal();
}

async function ask(request, asked, form) {
  const work = state.open;
  try {
    update(await call(request, asked));
    change(work, { form, options: { ...work.draft.options } }); // New options, so that it is reviewed anew.
    pattern = null;
    dialog.close();
  } catch (error) {
    fault.textContent = error.message;
  }
}

export function setUpForms() {
  subscribe(draw);
  byId("form").onchange = () => change(state.open, { form: byId("form").value });
  byId("edit-form").onclick = edit;
  byId("form-save").onclick = () => {
    const asked = { name: name.value.trim(), toml: toml.value };
    return ask("save_form", { ...asked, old: asked.name === pattern.name ? pattern.toml : null }, asked.name);
  };
  byId("form-remove").onclick = () =>
    confirm(`Delete the form “${pattern.name}”?`) && ask("remove_form", { name: pattern.name }, "free-verse");
}
