// What went wrong, above the poem.

import { byId, make, removeButton } from "./dom.js";

/** A lasting notice stays until it is dismissed; any other goes with the next search. `actions` are by label. */
export function notify(message, lasting = false, actions = {}) {
  const notices = byId("notices");
  if ([...notices.children].some((each) => each.firstChild.textContent === message)) return;
  const notice = make("p", { className: lasting ? "notice lasting" : "notice" }, make("span", {}, message));
  for (const [label, act] of Object.entries(actions)) {
    notice.append(make("button", { onclick: () => act(notice.remove()) }, label));
  }
  notice.append(removeButton("Dismiss", () => notice.remove()));
  notices.append(notice);
}

export function clearNotices() {
  for (const notice of byId("notices").querySelectorAll(".notice:not(.lasting)")) notice.remove();
}
