// Bringing back an earlier version of the open draft, or a draft that was removed.

import { call } from "./api.js";
import { byId, make } from "./dom.js";
import { titleOf } from "./drafts.js";
import { whenSaved } from "./saving.js";
import { change, open, state, Work } from "./store.js";

const dialog = byId("history-dialog");

/** It opens at once, so that a slow answer cannot take the focus from typing. */
async function showList(title, none, load) {
  const list = make("ul", { id: "history" }, make("li", { className: "faint" }, "Looking…"));
  byId("history-title").textContent = title;
  byId("history").replaceWith(list);
  dialog.showModal();
  const rows = await load().catch((error) => [make("li", { className: "fault" }, error.message)]);
  list.replaceChildren(...(rows.length ? rows : [make("li", { className: "faint" }, none)]));
}

function row(heading, text, actions) {
  const fault = make("span", { className: "fault" });
  const buttons = Object.entries(actions).map(([label, act]) => {
    const onclick = () => act(element).catch((error) => (fault.textContent = error.message));
    return make("button", { onclick }, label);
  });
  const element = make(
    "li",
    {},
    make("p", { className: "buttons" }, make("b", {}, heading), ...buttons, fault),
  );
  element.append(make("blockquote", {}, text));
  return element;
}

async function versions(work) {
  await whenSaved(work);
  const answer = work.receipt ? await call("versions", { id: work.receipt.id }) : { versions: [] };
  return answer.versions.map(({ saved, draft }) => {
    const time = new Date(saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
    const bringBack = async () => {
      change(work, draft, { selection: { start: 0, stop: 0 } });
      dialog.close();
    };
    return row(time, draft.text, { "Bring back": bringBack });
  });
}

async function removed() {
  const { drafts } = await call("removed_drafts");
  return drafts.map(({ draft, receipt }) => {
    const bringBack = async () => {
      await call("restore_draft", { id: receipt.id });
      open(new Work(draft, receipt));
      dialog.close();
    };
    const erase = async (element) => {
      if (!confirm(`Delete “${titleOf(draft)}” and its versions for good?`)) return;
      await call("erase_draft", { id: receipt.id });
      element.remove();
    };
    return row(draft.form, draft.text, { "Bring back": bringBack, "Delete for good": erase });
  });
}

export function setUpHistory() {
  byId("show-versions").onclick = () =>
    showList("Earlier versions", "Nothing has been taken out of this draft yet.", () => versions(state.open));
  byId("show-removed").onclick = () => showList("Removed drafts", "There are none.", removed);
}
