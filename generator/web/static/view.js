// How the page is shown. The browser remembers it, since it is no part of a draft.

import { byId } from "./dom.js";

function remembered(id, property, apply) {
  const [control, key] = [byId(id), `verseloom-${id}`];
  control[property] = JSON.parse(localStorage.getItem(key)) ?? control[property];
  control.onchange = () => {
    localStorage.setItem(key, JSON.stringify(control[property]));
    apply(control[property]);
  };
  apply(control[property]);
}

export function setUpView() {
  remembered("theme", "value", (theme) => (document.documentElement.dataset.theme = theme));
  for (const id of ["show-beats", "show-sources"]) {
    remembered(id, "checked", (isOn) => byId("sheet").classList.toggle(id, isOn));
  }
}
