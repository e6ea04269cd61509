// What the page shows in place of the editor: the progress of loading, or why it cannot run.

import { element } from "./element.js";

const cover = element("cover", HTMLElement);
const progress = element("progress", HTMLProgressElement);
let isFinal = false;

/** @param {number} share From 0 to 1. */
export function showProgress(share) {
  progress.value = share;
}

export function lift() {
  cover.hidden = !isFinal;
}

/**
 * Covers the editor for good. The first cause is the one that stays.
 * @param {string} headline
 * @param {string} explanation
 * @param {{ details?: string, mayReload?: boolean }} [more]
 */
export function explain(headline, explanation, { details = "", mayReload = false } = {}) {
  if (isFinal) return;
  isFinal = true;
  cover.hidden = false;
  progress.hidden = true;
  document.querySelector("main")?.setAttribute("hidden", "");
  element("headline", HTMLElement).textContent = headline;
  element("explanation", HTMLElement).textContent = explanation;
  Object.assign(element("details", HTMLElement), { textContent: details, hidden: !details });
  if (mayReload) offer("Load it again", () => location.reload());
}

/**
 * Adds a button below the explanation.
 * @param {string} label
 * @param {() => void} action
 */
export function offer(label, action) {
  const button = document.createElement("button");
  button.textContent = label;
  button.addEventListener("click", action);
  element("remedies", HTMLElement).append(button);
}
