{% load static %}// Shows what the server pushes, and opens the room on a tap. It caches nothing.

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

async function show({ title, body, url, tag }) {
  // Safari ignores a tag.
  for (const shown of await registration.getNotifications()) if (shown.data?.tag === tag) shown.close();
  const options = { body, tag, renotify: true, data: { url, tag }, icon: "{% static 'icon-192.png' %}" };
  return registration.showNotification(title, options);
}

addEventListener("push", (event) => event.waitUntil(show(event.data.json())));

async function subscribeAgain() {
  const url = "{% url 'push' %}";
  const { key, csrf, is_on: isOn } = await (await fetch(url)).json();
  if (!isOn) return;
  const fresh = await registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const { endpoint, keys } = fresh.toJSON();
  await fetch(url, { method: "POST", body: new URLSearchParams({ endpoint, ...keys, csrfmiddlewaretoken: csrf }) });
}

addEventListener("pushsubscriptionchange", (event) => event.waitUntil(subscribeAgain()));

async function open(url) {
  const [page] = url.href.split("#");
  const tab = (await clients.matchAll({ type: "window" })).find((each) => each.url.startsWith(page));
  return tab ? tab.focus() : clients.openWindow(url);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(new URL(event.notification.data.url, location)));
});
