// Building elements. Strings become text nodes, so nothing from a corpus is ever read as markup.

export const byId = (id) => document.getElementById(id);

/** A name with a hyphen is an attribute; any other is a property. */
export function make(tag, settings = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(settings)) {
    if (name.includes("-")) element.setAttribute(name, value);
    else element[name] = value;
  }
  element.append(...children.filter(Boolean));
  return element;
}

export function removeButton(label, onclick) {
  return make("button", { className: "plain remove", title: label, "aria-label": label, onclick }, "×");
}

/** Replace an element's children. The focus stays with the one that has the same data-key. */
export function refill(parent, children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...children);
  if (key) parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Call `take` with the files that are picked after a press of the button. */
export function onPick(button, input, take) {
  button.onclick = () => input.click();
  input.onchange = () => {
    const files = [...input.files];
    input.value = ""; // Or the same file could not be picked twice.
    return files.length && take(files);
  };
}
