// Shows push messages, and a page of its own when the server can't be reached.
// It caches nothing, so it never serves an older client or an answer of the API.

const ICON = "/static/web/icon-192.png";
const PAGES = ["/", "/verify"];

function offlinePage() {
  const nonce = crypto.randomUUID();
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="theme-color" content="#171428">
<title>Offline · Rainbow Tabletop</title>
<link rel="icon" href="data:,">
<style nonce="${nonce}">
  body { margin: 0; padding: 1rem; background: #171428; color: #f4f1ff; font: 1rem/1.4 system-ui, sans-serif }
  main { max-width: 30rem; margin: 15vh auto 0; padding: 1rem; border-radius: 14px; background: #2b2649 }
  h1 { margin: 0; font: bold 1.6rem Georgia, serif }
  button { padding: 0.7rem 1rem; border: 0; border-radius: 10px; background: #ffd23f; color: #241f38; font: inherit }
</style>
<main>
  <h1>Rainbow Tabletop is out of reach</h1>
  <p>This device is offline, or the server is down. Your matches are kept on the server. If it is up, their clocks run on.</p>
  <button>Try again</button>
</main>
<script nonce="${nonce}">document.querySelector("button").onclick = ononline = () => location.reload();</script>`;
  const policy = `default-src 'none'; img-src data:; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'`;
  return new Response(page, {
    headers: { "Content-Type": "text/html", "Content-Security-Policy": policy, "Cache-Control": "no-store" },
  });
}

function show({ title, body, tag, path }) {
  // Without `renotify`, a notice that replaces an older one with its tag arrives silently.
  return registration.showNotification(title, { body, tag, renotify: true, icon: ICON, data: { path } });
}

async function openPage(path) {
  const { href, hash } = new URL(path, location.origin);
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  // The most recently focused comes first. Its `url` does not follow the hash, so the page navigates itself.
  const page = windows.find((each) => new URL(each.url).pathname === "/");
  if (!page) return clients.openWindow(href);
  page.postMessage({ hash });
  return page.focus();
}

addEventListener("install", (event) => {
  skipWaiting();
  // Where the browser has such routes, a page's own requests do not wait for this worker to start.
  const routes = ["cors", "no-cors"].map((requestMode) => ({ condition: { requestMode }, source: "network" }));
  event.addRoutes?.(routes)?.catch(() => null);
});

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode !== "navigate" || !PAGES.includes(new URL(request.url).pathname)) return;
  event.respondWith(fetch(request).catch(offlinePage));
});

addEventListener("push", (event) => event.waitUntil(show(event.data.json())));

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data.path));
});

// Only the page has the player's token. It gives the server a new subscription whenever it loads.
addEventListener("pushsubscriptionchange", (event) => {
  if (Notification.permission !== "granted") return;
  const body = "Open Rainbow Tabletop to get them again.";
  event.waitUntil(show({ title: "Your notices have stopped", body, tag: "renewal", path: "/" }));
});
