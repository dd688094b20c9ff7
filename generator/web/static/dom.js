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

const rows = new WeakMap();

/**
 * Make an element's children stand for these items. `create` gives {element, draw} for an item with a new key.
 * An element is never made again, and moved only if it must be, so no click or keystroke is lost to a redraw.
 */
export function reconcile(parent, items, keyOf, create) {
  const old = rows.get(parent) ?? new Map();
  const now = new Map(items.map((item) => [keyOf(item), old.get(keyOf(item)) ?? create(item)]));
  rows.set(parent, now);
  for (const [key, { element }] of old) if (!now.has(key)) element.remove();
  [...now.values()].forEach(({ element }, at) => {
    if (parent.children[at] !== element) parent.insertBefore(element, parent.children[at] ?? null);
  });
  for (const item of items) now.get(keyOf(item)).draw?.(item);
}

/** Setting a value that a control has already would move its caret. */
export function showValue(element, value, property = "value") {
  if (element[property] !== String(value ?? "")) element[property] = value ?? "";
}

export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Call `take` with the files that are picked after a press of the button. */
export function onPick(button, input, take) {
  if (button) button.onclick = () => input.click();
  input.onchange = () => {
    const files = [...input.files];
    input.value = ""; // Or the same file could not be picked twice.
    return files.length && take(files);
  };
}
