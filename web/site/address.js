// The page's address. Its fragment holds a shared game or an invitation, and never reaches the host.

import { wake } from "./wake.js";

let isNew = true;

addEventListener("hashchange", () => {
  isNew = true;
  wake();
});

export function withoutFragment() {
  return location.href.split("#")[0];
}

export function hasFragment() {
  return location.hash !== "";
}

/** The fragment without its `#`, if it has not been taken yet. */
export function takeFragment() {
  const fragment = isNew && hasFragment() ? location.hash.slice(1) : undefined;
  isNew = false;
  return fragment;
}

/** @param {string} fragment Empty for none. */
export function setFragment(fragment) {
  history.replaceState(null, "", withoutFragment() + (fragment && `#${fragment}`));
}
