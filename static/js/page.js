// What every page has: dialogs, toasts, copying and local times.

import { buttonsIn, holdForAGlance } from "./glance.js";

const dialog = document.querySelector("#dialog");
const toastBox = document.querySelector("#toast");
const { lang } = document.documentElement;
// The page's language, in the reader's own variety if they have one.
const locale = navigator.languages.find((tag) => tag.startsWith(lang)) ?? lang;
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
let toastTimer;
let keepsPrivate = false;
let needsOpenDialog = false;

export const words = document.querySelector("#words").dataset;

export function toast(text) {
  // Only what is inside an open dialog can show above it.
  (dialog.open ? dialog : document.body).append(toastBox);
  toastBox.hidden = false;
  toastBox.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toastBox.hidden = true), 2000 + 45 * text.length);
}

export function localise(root) {
  for (const time of root.querySelectorAll("time[datetime]")) {
    const moment = new Date(time.dateTime);
    const isToday = moment.toDateString() === new Date().toDateString();
    const day = isToday ? {} : { weekday: "short", day: "numeric", month: "short" };
    time.textContent = moment.toLocaleString(locale, { ...day, hour: "numeric", minute: "2-digit" });
  }
  // Pushed text is made with no request at hand, so it may not know this server's address.
  for (const field of root.querySelectorAll("textarea[data-link]")) {
    const { origin } = document.querySelector("[data-origin]").dataset;
    field.value = field.value.replace(/\S+$/, origin + field.dataset.link);
  }
  for (const field of root.querySelectorAll("input[name=zone]")) field.value = zone;
  for (const link of root.querySelectorAll("a.watch[href^='/']")) link.search += `&zone=${zone}`;
}

export function closeDialogUnlessInUse() {
  if (!document.activeElement.matches("dialog :is(input, textarea)")) dialog.close();
}

function copy(field) {
  // navigator.clipboard needs HTTPS, which a home network does not have.
  field.select();
  if (document.execCommand("copy")) toast(words.copied);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-dialog]");
  const copier = event.target.closest("[data-copy]");
  if (link && !event.metaKey && !event.ctrlKey) {
    event.preventDefault();
    needsOpenDialog = dialog.open;
    addHistoryStep();
    htmx.ajax("GET", link.href, { target: dialog, swap: "innerHTML" }).catch(() => {});
  } else if (copier) {
    const field = document.getElementById(copier.dataset.copy);
    if ("share" in copier.dataset && navigator.share) navigator.share({ text: field.value }).catch(() => {});
    else copy(field);
  } else if (event.target === dialog || event.target.closest("dialog [data-close]")) {
    event.preventDefault();
    dialog.close();
  }
});

// Once ticked, "Keep it private" stays ticked wherever it shows, until it is unticked.
function showPrivacy() {
  for (const box of document.querySelectorAll("input[name=private]")) box.checked = keepsPrivate;
}

document.addEventListener("change", ({ target }) => {
  if (target.name !== "private") return;
  keepsPrivate = target.checked;
  showPrivacy();
});

// A tapped city fills its field and sets the budget's currency. Typing again takes the tap back.
document.addEventListener("input", ({ target }) => {
  if (target.name !== "home") return;
  const [field, ...offered] = target.closest(".city").querySelectorAll("[name=home]");
  if (target === field) return offered.forEach((radio) => (radio.checked = false));
  field.value = target.value;
  const { budget, currency } = target.form.elements;
  if (currency && !budget.value) currency.value = target.dataset.currency;
});

// A dialog that was closed while it or its next page loaded stays closed.
document.addEventListener("htmx:beforeSwap", (event) => {
  const isFromLink = event.detail.requestConfig.elt === document.body;
  if (isFromLink && needsOpenDialog && !dialog.open) event.preventDefault();
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  localise(target);
  showPrivacy();
  if (target !== dialog) return;
  holdForAGlance(buttonsIn(dialog));
  if (!dialog.open) {
    dialog.showModal();
    dialog.scrollTop = 0;
  }
  addHistoryStep();
});

// A dialog has a step of its own in the history, so that Back closes it and stays in the room.
let dialogAt = history.state?.isDialog && location.href;

function addHistoryStep() {
  if (!history.state?.isDialog) history.pushState({ isDialog: true }, "");
  dialogAt = location.href;
}

addEventListener("popstate", ({ state }) => {
  needsOpenDialog = true;
  if (dialog.open || document.body.matches(".htmx-request")) dialog.close();
  // The dialog was closed some other way, and Back must not seem to do nothing.
  else if (!state?.isDialog && dialogAt === location.href) history.back();
  dialogAt = state?.isDialog && location.href;
});

document.addEventListener("done", ({ detail }) => {
  if (dialog.open) holdForAGlance(buttonsIn(document.querySelector("main")));
  dialog.close();
  // A dialog opened in a tab of its own has no socket to show the change.
  const room = document.querySelector("[data-return-to]");
  if (room) {
    sessionStorage.setItem("toast", detail.toast ?? "");
    location.assign(room.dataset.returnTo);
  } else if (detail.toast) toast(detail.toast);
});

const carriedOver = sessionStorage.getItem("toast");
sessionStorage.removeItem("toast");
if (carriedOver) toast(carriedOver);

localise(document);
addEventListener("DOMContentLoaded", () => {
  const link = document.querySelector("[data-open-now]");
  if (!link) return;
  history.replaceState(null, "", location.pathname);
  link.click();
});
