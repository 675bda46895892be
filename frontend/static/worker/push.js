// Shows a pushed message, and opens the player's page when it is tapped.

const pushWorker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @param {string} path */
async function openPage(path) {
  const windows = await pushWorker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = windows.find(({ url }) => new URL(url).pathname === path);
  return open ? open.focus() : pushWorker.clients.openWindow(path);
}

pushWorker.addEventListener("push", (event) => {
  const { title, body, tag, url } = event.data?.json() ?? {};
  // With the same tag, a new table replaces the old one. `renotify` makes it sound all the same.
  const options = { body, tag, data: url, renotify: true, vibrate: [300, 120, 300, 120, 600] };
  event.waitUntil(pushWorker.registration.showNotification(title, options));
});
pushWorker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data));
});
