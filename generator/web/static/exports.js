// Taking a draft away, as a page or as a file that can be opened again.

import { call } from "./api.js";
import { byId, download } from "./dom.js";
import { state } from "./state.js";

function fileName(suffix) {
  const words = state.draft.lines[0]?.words.slice(0, 5).map((word) => word.text.toLowerCase());
  return `${words?.join("-") || state.draft.form}.${suffix}`;
}

export function setUpExports() {
  for (const button of byId("exports").querySelectorAll("button")) {
    const { kind } = button.dataset;
    button.onclick = async () =>
      download(fileName(kind), (await call("export", { draft: state.draft, kind })).content);
  }
  byId("save-draft").onclick = () =>
    download(fileName("verseloom.json"), JSON.stringify(state.draft, null, 1));
}
