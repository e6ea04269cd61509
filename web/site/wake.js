// The editor draws only when it has cause to, so whatever happens outside it must wake it.

let requestFrame = () => {};

/** @param {() => void} callback */
export function onWake(callback) {
  requestFrame = callback;
}

export function wake() {
  // Not at once: the editor may be the caller, in the middle of a frame.
  queueMicrotask(() => requestFrame());
}
