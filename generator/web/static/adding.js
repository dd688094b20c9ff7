// Adding texts: picked, pasted or dropped, as files or folders, with a choice of column and encoding.

import { upload } from "./api.js";
import { byId, make, onPick } from "./dom.js";
import { notify } from "./notices.js";
import { change, state, update } from "./store.js";

const NAMES_IN_NOTICE = 5;
/** The file behind each text that this page added, for the server keeps only what it read. */
const files = new Map();
let mostBytes = 0;

/** The text is ticked in `work`, in place of the one with the id `replaced`. */
async function add(work, file, how = {}, replaced = null) {
  const { added, texts } = await upload("add_text", file, mostBytes, how);
  files.set(added.id, file);
  update({ texts });
  const shares = work.draft.texts;
  if (shares.some(({ id }) => id === added.id)) return;
  // The sample only stands in until there is a text of the poet's own.
  const others = shares.filter(({ id }) => id !== replaced && (id !== "sample" || shares.length > 1));
  const weight = shares.find(({ id }) => id === replaced)?.weight ?? null;
  change(work, { texts: [...others, { ...added, weight }] });
}

/** Resolves when the dialog has closed. */
function askHowToRead(work, file, replaced = null) {
  const parts = ["dialog", "column", "columns", "encoding", "preview", "fault", "add"];
  const [dialog, column, columns, encoding, preview, fault, button] = parts.map((part) =>
    byId(`read-${part}`),
  );
  const how = () => ({ column: column.value.trim(), encoding: encoding.value.trim() });
  let latest = null;

  async function look() {
    const asked = (latest = upload("preview_text", file, mostBytes, how()).catch((error) => ({ error })));
    const answer = await asked;
    if (asked !== latest) return;
    preview.textContent = answer.opening ?? "";
    encoding.placeholder = answer.encoding ? `found: ${answer.encoding}` : "to be found";
    fault.textContent = answer.error?.message ?? "";
    const pick = (name) => make("button", { onclick: () => look((column.value = name)) }, name);
    if (answer.error?.columns) columns.replaceChildren(...answer.error.columns.map(pick));
    if (answer.error?.columns && !how().column) fault.textContent = "Which column holds the text?";
  }

  byId("read-title").textContent = `How to read ${file.name}`;
  column.value = encoding.value = preview.textContent = fault.textContent = "";
  columns.replaceChildren();
  column.oninput = encoding.oninput = look;
  button.onclick = () =>
    add(work, file, how(), replaced).then(
      () => dialog.close(),
      (error) => (fault.textContent = error.message),
    );
  look();
  dialog.showModal();
  return new Promise((closed) => (dialog.onclose = closed));
}

export function readAgain({ id }) {
  const work = state.open;
  if (files.has(id)) return askHowToRead(work, files.get(id), id);
  onPick(null, byId("again-file"), ([file]) => askHowToRead(work, file, id));
  byId("again-file").click();
}

async function addAll(work, found) {
  const failures = [];
  for (const file of found) await add(work, file).catch((error) => failures.push({ file, error }));
  for (const { file, error } of failures.slice(0, NAMES_IN_NOTICE)) {
    const message = error.columns ? `${file.name} is a table, so it needs a column.` : error.message;
    notify(message, true, { "Choose how to read it": () => askHowToRead(work, file) });
  }
  const others = failures.slice(NAMES_IN_NOTICE).map(({ file }) => file.name);
  if (others.length) notify(`These were not added either: ${others.join(", ")}.`, true);
}

/** The files of a dropped file or folder, in order, without the hidden ones. */
async function filesIn(entry) {
  if (entry.isFile) return [await new Promise((take, fail) => entry.file(take, fail))];
  const [reader, entries] = [entry.createReader(), []];
  for (let more; (more = await new Promise((take, fail) => reader.readEntries(take, fail))).length;)
    entries.push(...more);
  const shown = entries
    .filter(({ name }) => !name.startsWith("."))
    .sort((a, b) => a.name.localeCompare(b.name));
  return (await Promise.all(shown.map(filesIn))).flat();
}

async function onDrop({ dataTransfer }) {
  const work = state.open;
  // The items can be read only before the first wait.
  const items = [...dataTransfer.items].filter(({ kind }) => kind === "file");
  const found = items.map((item) =>
    item.webkitGetAsEntry() ? filesIn(item.webkitGetAsEntry()) : item.getAsFile(),
  );
  const dropped = (await Promise.all(found)).flat();
  if (!dropped.length) notify("There are no files in that folder.");
  await addAll(work, dropped);
}

function listenForPaste() {
  const [dialog, text, name] = ["paste-dialog", "paste-text", "paste-name"].map(byId);
  byId("paste").onclick = () => dialog.showModal();
  byId("paste-add").onclick = async () => {
    try {
      await add(state.open, new File([text.value], name.value.trim() || name.placeholder), {
        encoding: "utf-8",
      });
      text.value = name.value = byId("paste-fault").textContent = "";
      dialog.close();
    } catch (error) {
      byId("paste-fault").textContent = error.message;
    }
  };
}

export function setUpAdding(start) {
  mostBytes = start.most_upload_bytes;
  const isShown = (file) => !/\/\./.test(file.webkitRelativePath);
  onPick(byId("add-files"), byId("text-files"), (picked) => addAll(state.open, picked));
  onPick(byId("add-folder"), byId("text-folder"), (picked) => addAll(state.open, picked.filter(isShown)));
  listenForPaste();
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") onDrop(event);
    });
  }
}
