// What every page has: sheets, toasts, copying and local times.

import { buttonsIn, holdForAGlance } from "./glance.js";

const sheet = document.querySelector("#sheet");
const toastBox = document.querySelector("#toast");
const { lang } = document.documentElement;
// The page's language, in the reader's own variety if they have one.
const locale = navigator.languages.find((tag) => tag.startsWith(lang)) ?? lang;
let toastTimer;
let keepsPrivate = false;
let needsOpenSheet = false;

export const words = document.querySelector("#words").dataset;

export function toast(text) {
  // Only what is inside an open sheet can show above it.
  (sheet.open ? sheet : document.body).append(toastBox);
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
  for (const field of root.querySelectorAll("input[name=zone]")) {
    field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  }
}

export function closeSheetUnlessInUse() {
  if (!document.activeElement.matches("dialog :is(input, textarea)")) sheet.close();
}

function copy(field) {
  // navigator.clipboard needs HTTPS, which a home network does not have.
  field.select();
  if (document.execCommand("copy")) toast(words.copied);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-sheet]");
  const copier = event.target.closest("[data-copy]");
  if (link && !event.metaKey && !event.ctrlKey) {
    event.preventDefault();
    needsOpenSheet = sheet.open;
    addHistoryStep();
    htmx.ajax("GET", link.href, { target: sheet, swap: "innerHTML" }).catch(() => {});
  } else if (copier) {
    const field = document.getElementById(copier.dataset.copy);
    if ("share" in copier.dataset && navigator.share) navigator.share({ text: field.value }).catch(() => {});
    else copy(field);
  } else if (event.target === sheet || event.target.closest("dialog [data-close]")) {
    event.preventDefault();
    sheet.close();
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

// A sheet that was closed while it or its next page loaded stays closed.
document.addEventListener("htmx:beforeSwap", (event) => {
  const isFromLink = event.detail.requestConfig.elt === document.body;
  if (isFromLink && needsOpenSheet && !sheet.open) event.preventDefault();
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  localise(target);
  showPrivacy();
  if (target !== sheet) return;
  holdForAGlance(buttonsIn(sheet));
  if (!sheet.open) sheet.showModal();
  addHistoryStep();
});

// A sheet has a step of its own in the history, so that Back closes it and stays in the room.
let sheetAt = history.state?.isSheet && location.href;

function addHistoryStep() {
  if (!history.state?.isSheet) history.pushState({ isSheet: true }, "");
  sheetAt = location.href;
}

addEventListener("popstate", ({ state }) => {
  needsOpenSheet = true;
  if (sheet.open || document.body.matches(".htmx-request")) sheet.close();
  // The sheet was closed some other way, and Back must not seem to do nothing.
  else if (!state?.isSheet && sheetAt === location.href) history.back();
  sheetAt = state?.isSheet && location.href;
});

document.addEventListener("done", ({ detail }) => {
  if (sheet.open) holdForAGlance(buttonsIn(document.querySelector("main")));
  sheet.close();
  // A sheet opened in a tab of its own has no socket to show the change.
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
