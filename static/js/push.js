// Turning notifications on and off for this browser.

import { toast } from "./page.js";

const box = document.querySelector(".push");
const isOffer = box.classList.contains("offer");
const DECLINED = "notifications declined";

function state() {
  if (!isSecureContext) return "insecure";
  // Safari on an iPhone has push only once the site is on the home screen.
  if (!("PushManager" in window)) return navigator.standalone === false ? "install" : "unable";
  if (Notification.permission === "denied") return "blocked";
  return box.dataset.on && Notification.permission === "granted" ? "on" : "off";
}

function show() {
  const now = state();
  for (const part of box.querySelectorAll("[data-state]")) part.hidden = part.dataset.state !== now;
  if (isOffer) box.hidden = !!localStorage.getItem(DECLINED) || !["off", "install"].includes(now);
}

async function tell(fields) {
  const body = new URLSearchParams(fields);
  body.set("csrfmiddlewaretoken", document.querySelector("[name=csrfmiddlewaretoken]").value);
  const reply = await fetch(box.dataset.url, { method: "POST", body });
  if (!reply.ok) throw new Error(reply.statusText);
}

const actions = {
  async on() {
    if ((await Notification.requestPermission()) !== "granted") return;
    await navigator.serviceWorker.register(box.dataset.worker);
    const { pushManager } = await navigator.serviceWorker.ready;
    const { key } = await (await fetch(box.dataset.url)).json();
    // One that the server has dropped may be dead, or bound to another server's key.
    await (await pushManager.getSubscription())?.unsubscribe();
    const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
    const { endpoint, keys } = subscription.toJSON();
    await tell({ endpoint, ...keys });
    box.dataset.on = endpoint;
  },
  async off() {
    await tell({ off: "on" });
    box.dataset.on = "";
    actions.later();
  },
  later: () => localStorage.setItem(DECLINED, "yes"),
};

box.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-push]");
  if (!button) return;
  button.disabled = true;
  try {
    await actions[button.dataset.push]();
  } catch {
    toast(box.dataset.failed);
  }
  button.disabled = false;
  show();
});

// A browser can change or drop its subscription by itself.
async function keepInStep() {
  const registration = await navigator.serviceWorker.getRegistration();
  const { endpoint = "", keys } = (await registration?.pushManager.getSubscription())?.toJSON() ?? {};
  if (endpoint && endpoint !== box.dataset.on) await tell({ endpoint, ...keys });
  box.dataset.on = endpoint;
}

show();
if (state() === "on") keepInStep().then(show, () => {});
