// Starts the page and joins its parts. `store.js` holds the state, and each part draws its share of it.

import { setUpAdding } from "./adding.js";
import { byId } from "./dom.js";
import { loadDrafts, setUpDrafts } from "./drafts.js";
import { setUpEditor } from "./editor.js";
import { setUpExports } from "./exports.js";
import { setUpForms } from "./forms.js";
import { setUpHistory } from "./history.js";
import { setUpKeys } from "./keys.js";
import { setUpMargin } from "./margin.js";
import { notify } from "./notices.js";
import { setUpProcedures } from "./procedures.js";
import { setUpReview } from "./review.js";
import { setUpRules } from "./rules.js";
import { setUpSaving } from "./saving.js";
import { setUpSearch } from "./search.js";
import { open, redo, state, subscribe, undo } from "./store.js";
import { setUpTexts } from "./texts.js";
import { setUpTools } from "./tools.js";
import { setUpUnderlay } from "./underlay.js";
import { setUpView } from "./view.js";

function setUpUndo() {
  byId("undo").onclick = undo;
  byId("redo").onclick = redo;
  subscribe(() => {
    byId("undo").disabled = !state.open.past.length;
    byId("redo").disabled = !state.open.future.length;
  });
}

async function start() {
  setUpView();
  const { answer, works, first } = await loadDrafts();
  for (const warning of answer.warnings) notify(warning, true);
  for (const button of document.querySelectorAll("dialog .close"))
    button.onclick = () => button.closest("dialog").close();
  // Saving hears of a change first, so that no failure in drawing can stop it. The tools measure the underlay.
  const parts = [
    setUpSaving,
    setUpEditor,
    setUpSearch,
    setUpUnderlay,
    setUpTools,
    setUpReview,
    setUpMargin,
    setUpUndo,
  ];
  parts.push(
    setUpTexts,
    setUpAdding,
    setUpForms,
    setUpRules,
    setUpDrafts,
    setUpHistory,
    setUpExports,
    setUpProcedures,
    setUpKeys,
  );
  for (const setUp of parts) setUp(answer);
  Object.assign(state, { works, texts: answer.texts, forms: answer.forms });
  open(first);
}

// Every refusal by the server ends here, so no handler needs a catch of its own.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  notify(event.reason.message);
});
start();
