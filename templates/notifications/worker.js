{% load static %}// Shows what the server pushes, and opens the room on a tap. It caches nothing.

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("push", (event) => {
  const { title, body, url, tag } = event.data.json();
  const options = { body, tag, renotify: true, data: { url }, icon: "{% static 'icon-192.png' %}" };
  event.waitUntil(registration.showNotification(title, options));
});

async function open(url) {
  const [page] = url.href.split("#");
  const tab = (await clients.matchAll({ type: "window" })).find((each) => each.url.startsWith(page));
  return tab ? tab.focus() : clients.openWindow(url);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(new URL(event.notification.data.url, location)));
});
