// Registers the service worker, which shows push messages and the offline page.

const WORKER = "/service-worker.js";
// The page allows one policy, once. It is made as the page loads, so that no other script can take its name.
const policy = window.trustedTypes?.createPolicy("service-worker", { createScriptURL: () => WORKER });

// A notice was clicked.
navigator.serviceWorker?.addEventListener("message", ({ data }) => {
  location.hash = data.hash;
});

/** It rejects in a browser that has no service workers, as on plain http. */
export const registerWorker = async () =>
  navigator.serviceWorker.register(policy?.createScriptURL(WORKER) ?? WORKER);
