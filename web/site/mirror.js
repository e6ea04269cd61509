// A canvas has no elements, so each widget gets an unseen twin in the page, with its role, its name and its place.
// Screen readers read and press the twins, and tests find widgets by them. Text is only ever set as text.
//
// eframe hears keys only while its canvas has the focus, so the focus stays there, and `aria-activedescendant` names
// the widget that has it. A text field is the exception: a screen reader needs a real one to read and move about in.

import { element } from "./element.js";
import { describe, isField, tagOf } from "./twins.js";
import { wake } from "./wake.js";

/** @import { Widget } from "./twins.js" */

const root = element("mirror", HTMLElement);
const canvas = element("canvas", HTMLCanvasElement);
const news = element("news", HTMLElement);

/** Each twin by its widget's id, with what it was last told. @type {Map<string, { twin: HTMLElement, told: string }>} */
let twins = new Map();
/** @type {{ id: string, action: string, value?: string | number }[]} */
const requests = [];
/** The id of the widget that has the editor's focus. */
let focus = "";
/** Whether somebody has used the twins, rather than the pointer, since the pointer was last used. */
let isInUse = false;

/** @param {string} json The widgets of one frame. */
export function show(json) {
  /** @type {{ focus: string, widgets: Widget[] }} */
  const tree = JSON.parse(json);
  const former = twins;
  const hadFocus = root.contains(document.activeElement);
  twins = new Map();
  arrange(root, tree.widgets, former);
  hideWhatDialogsCover(tree.widgets);
  // Not within the editor's frame, where it would not hear that the canvas has the focus.
  queueMicrotask(() => followFocus(tree.focus, hadFocus));
}

/**
 * Twins are kept from frame to frame, or a screen reader would lose its place.
 * @param {HTMLElement} parent
 * @param {Widget[]} widgets
 * @param {typeof twins} former
 */
function arrange(parent, widgets, former) {
  const wanted = widgets.map((widget) => twinOf(widget, former));
  const kept = new Set(/** @type {Element[]} */ (wanted));
  for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
  wanted.forEach((twin, index) => {
    const present = parent.children[index] ?? null;
    if (present !== twin) parent.insertBefore(twin, present);
  });
}

/**
 * @param {Widget} widget
 * @param {typeof twins} former
 */
function twinOf(widget, former) {
  const tag = tagOf(widget);
  const known = former.get(widget.id);
  const twin = known?.twin.localName === tag ? known.twin : document.createElement(tag);
  const told = JSON.stringify({ ...widget, children: widget.children[0]?.value });
  if (twin !== known?.twin || told !== known.told) {
    const oldText = twin.textContent;
    twin.id = `widget-${widget.id}`;
    twin.dataset.widget = widget.id;
    describe(twin, widget, !requests.some((asked) => asked.id === widget.id));
    if (widget.isLive && twin.textContent !== oldText) announce(twin.textContent);
  }
  twins.set(widget.id, { twin, told });
  if (!isField(twin)) arrange(twin, widget.children, former);
  return twin;
}

/**
 * A live region is only read out if it was there before its text, so there is one for all news.
 * @param {string} text
 */
function announce(text) {
  news.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
}

/** @param {Widget[]} widgets Those at the top, where a dialog comes after all that it covers. */
function hideWhatDialogsCover(widgets) {
  const dialog = widgets.findLastIndex((widget) => widget.role === "Dialog");
  [...root.children].forEach((twin, index) => {
    const hidden = index < dialog ? "true" : null;
    if (twin.ariaHidden !== hidden) twin.ariaHidden = hidden;
  });
}

/**
 * @param {string} id
 * @param {boolean} hadFocus Whether a twin had the page's focus before this frame.
 */
function followFocus(id, hadFocus) {
  const twin = twins.get(id)?.twin;
  const hasMoved = id !== focus;
  focus = id;
  // eframe takes typing through an input of its own, beside the canvas.
  const typing = canvas.nextElementSibling;
  for (const holder of typing instanceof HTMLInputElement ? [canvas, typing] : [canvas]) {
    if (twin) holder.setAttribute("aria-activedescendant", twin.id);
    else holder.removeAttribute("aria-activedescendant");
  }
  if (typing instanceof HTMLInputElement) {
    Object.assign(typing, { tabIndex: -1, ariaLabel: twin?.ariaLabel ?? "Typing" });
    typing.ariaHidden = twin && isField(twin) ? null : "true";
  }
  if (twin && isField(twin) && isInUse && hasMoved) twin.focus({ preventScroll: true });
  else if (hadFocus && (hasMoved || document.activeElement === document.body)) canvas.focus({ preventScroll: true });
}

/** What has been asked of the widgets since the last frame, as JSON. */
export function takeRequests() {
  return requests.length > 0 ? JSON.stringify(requests.splice(0)) : undefined;
}

/**
 * @param {EventTarget | null} twin
 * @param {string} action
 * @param {string | number} [value]
 */
function request(twin, action, value) {
  const id = twin instanceof HTMLElement && twin.dataset.widget;
  if (!id) return;
  requests.push({ id, action, value });
  wake();
}

root.addEventListener("click", ({ target }) => {
  isInUse = true;
  request(target, "reveal");
  if (isField(target)) return target.focus({ preventScroll: true });
  request(target, "click");
  canvas.focus({ preventScroll: true });
});

root.addEventListener("focusin", ({ target }) => {
  isInUse = true;
  request(target, "reveal");
  request(target, "focus");
  if (!isField(target) && target instanceof HTMLElement) {
    canvas.setAttribute("aria-activedescendant", target.id);
    canvas.focus({ preventScroll: true });
  }
});

// For tests, which scroll a widget into sight as a person would before they press it.
root.addEventListener("reveal", ({ target }) => request(target, "reveal"));

root.addEventListener("input", ({ target }) => {
  if (!isField(target)) return;
  if (target.type === "range") request(target, "setNumber", Number(target.value));
  else request(target, "setText", target.value);
});

// The keys that leave a field, and the editor's shortcuts, are passed on to the canvas.
root.addEventListener("keydown", (event) => {
  const { key, code, shiftKey, ctrlKey, metaKey, target } = event;
  const endsLine = key === "Enter" && target instanceof HTMLInputElement;
  const isShortcut = (ctrlKey || metaKey) && /^[1-4hops]$/.test(key);
  if (key !== "Tab" && key !== "Escape" && !endsLine && !isShortcut) return;
  event.preventDefault();
  canvas.focus({ preventScroll: true });
  for (const type of ["keydown", "keyup"]) {
    canvas.dispatchEvent(new KeyboardEvent(type, { key, code, shiftKey, ctrlKey, metaKey }));
  }
});

canvas.addEventListener("pointerdown", () => (isInUse = false));
