// Has the site kept for visits without a connection, by `service-worker.js`.

import { holdLock } from "./tabs.js";

// For as long as a tab holds this, its version is not cleared away.
void holdLock(new URL(".", import.meta.url).href);

export async function keepForOffline() {
  try {
    // A host without `https:` may have no service worker.
    await navigator.serviceWorker?.register("service-worker.js");
  } catch (failure) {
    console.warn("The site cannot be kept for use offline:", failure);
  }
}
