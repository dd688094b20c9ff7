// The texts: adding, ticking, weighing and removing them.

import { call, upload } from "./api.js";
import { byId, make, onPick, refill, removeButton } from "./dom.js";
import { notify } from "./notices.js";
import { change, state } from "./state.js";

const SAMPLE = "sample";
let [shelf, mostBytes, drawn] = [[], 0, null];

const without = (name) => state.draft.texts.filter((share) => share.name !== name);
const sizeOf = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

function weightBox({ name, weight }) {
  const box = make("input", { type: "number", min: 0.01, max: 1000, step: "any", value: weight ?? "" });
  const isWeighed = state.draft.texts.some((share) => share.weight);
  Object.assign(box, { placeholder: isWeighed ? "1" : "weight", ariaLabel: `Weight of ${name}` });
  box.dataset.key = `weight ${name}`;
  box.onchange = () => {
    if (!box.reportValidity()) return;
    const weighed = { name, weight: Number(box.value) || null };
    change({ texts: state.draft.texts.map((share) => (share.name === name ? weighed : share)) });
  };
  return box;
}

async function remove(name) {
  if (!confirm(`Remove ${name} from the workbench?`)) return;
  shelf = (await call("remove_text", { name })).texts;
  change({ texts: without(name) });
  drawTexts();
}

function drawText({ name, bytes, removable }) {
  const share = state.draft.texts.find((each) => each.name === name);
  const onchange = () =>
    change({ texts: share ? without(name) : [...state.draft.texts, { name, weight: null }] });
  const tick = make("input", {
    type: "checkbox",
    checked: Boolean(share),
    "data-key": `use ${name}`,
    onchange,
  });
  const size = make("small", {}, bytes === undefined ? "missing" : sizeOf(bytes));
  return make(
    "li",
    {},
    make("label", {}, tick, make("span", {}, name, " ", size)),
    share && state.draft.texts.length > 1 && weightBox(share),
    removable && removeButton(`Remove ${name}`, () => remove(name)),
  );
}

export function drawTexts() {
  const key = JSON.stringify([shelf, state.draft.texts]);
  if (key === drawn) return;
  drawn = key;
  // Later, because a change is heard while the focus is between two controls.
  setTimeout(() => {
    const missing = state.draft.texts.filter(({ name }) => !shelf.some((text) => text.name === name));
    refill(byId("texts"), [...shelf, ...missing].map(drawText));
  });
}

async function add(file) {
  const { name, texts } = await upload("add_text", file, mostBytes);
  shelf = texts;
  // The sample only stands in until there is a text of the poet's own.
  const others = without(name);
  const isStandIn = others.length === 1 && others[0].name === SAMPLE;
  change({ texts: [...(isStandIn ? [] : others), { name, weight: null }] });
  drawTexts();
}

async function addAll(files) {
  for (const file of files) await add(file).catch((error) => notify(error.message));
}

function listenForPaste() {
  const [dialog, text, name] = ["paste-dialog", "paste-text", "paste-name"].map(byId);
  byId("paste").onclick = () => dialog.showModal();
  byId("paste-close").onclick = () => dialog.close();
  byId("paste-add").onclick = async () => {
    try {
      await add(new File([text.value], name.value.trim() || name.placeholder));
      text.value = name.value = byId("paste-fault").textContent = "";
      dialog.close();
    } catch (error) {
      byId("paste-fault").textContent = error.message;
    }
  };
}

function listenForDrops() {
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") addAll([...event.dataTransfer.files]);
    });
  }
}

export function setUpTexts(start) {
  [shelf, mostBytes] = [start.texts, start.most_upload_bytes];
  onPick(byId("add-files"), byId("text-files"), addAll);
  listenForPaste();
  listenForDrops();
}
