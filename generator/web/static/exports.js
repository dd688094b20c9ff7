// Taking a draft away, as a page or as a file that can be opened again.

import { call } from "./api.js";
import { byId, download } from "./dom.js";
import { state, subscribe } from "./store.js";

export function fileName({ text, form }, suffix) {
  const words = text
    .trim()
    .split("\n")[0]
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  return `${words?.slice(0, 5).join("-") ?? form}.${suffix}`;
}

export function setUpExports() {
  for (const button of byId("exports").querySelectorAll("[data-kind]")) {
    const { kind } = button.dataset;
    subscribe(() => (button.disabled = !state.open.draft.text.trim()));
    button.onclick = async () => {
      const { draft } = state.open;
      download(fileName(draft, kind), (await call("export", { draft, kind })).content);
    };
  }
  byId("save-draft").onclick = () => {
    const { draft } = state.open;
    download(fileName(draft, "verseloom.json"), JSON.stringify(draft, null, 1));
  };
}
