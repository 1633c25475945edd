// Every write leaves through one queue, so that each arrives once and in order.
// A form marked data-send="surely" is safe to repeat, and waits here until it has arrived.

import { toast, words } from "./page.js";

const RETRY_MS = 4000;
const DOUBLE_TAP_MS = 500;
const WORDED = [413, 422, 429, 507];
// No answer at all, or a proxy's while the server restarts.
const UNREACHED = [0, 502, 503, 504];

const courier = document.querySelector("#courier");
const storageKey = `unsent ${location.pathname}`;
const queue = JSON.parse(sessionStorage.getItem(storageKey)) ?? [];
let isSending = false;
let isStalled = false;
let retry;
let lastPageSubmit = -Infinity;

export const waiting = () => ({ queue, isStalled });

// A page that says why the room is gone has none, and nothing to send to.
const token = () => document.querySelector("[name=csrfmiddlewaretoken]")?.value;

function changed() {
  sessionStorage.setItem(storageKey, JSON.stringify(queue.filter(({ isSure }) => isSure)));
  document.dispatchEvent(new Event("sending:changed"));
}

export function reasonFor({ status, responseText }) {
  if (WORDED.includes(status)) return responseText;
  return status === 404 ? words.gone : UNREACHED.includes(status) ? words.unsent : words.failed;
}

function post({ url, fields }) {
  const values = new FormData();
  for (const [name, value] of fields) values.append(name, value);
  values.set("csrfmiddlewaretoken", token());
  return new Promise((resolve) => {
    // htmx still has hold of the courier while it tells us.
    const finish = ({ detail }) => setTimeout(resolve, 0, detail.xhr);
    courier.addEventListener("htmx:afterRequest", finish, { once: true });
    htmx.ajax("POST", url, { source: courier, values }).catch(() => {});
  });
}

export async function flush() {
  if (isSending || !token()) return;
  isSending = true;
  clearTimeout(retry);
  while (queue.length) {
    const xhr = await post(queue[0]);
    isStalled = UNREACHED.includes(xhr.status);
    if (isStalled) break;
    const write = queue.shift();
    const refusal = xhr.status >= 400 ? reasonFor(xhr) : "";
    if (refusal) toast(refusal);
    document.dispatchEvent(new CustomEvent("sending:answered", { detail: { write, refusal } }));
    changed();
  }
  isSending = false;
  if (!isStalled) return;
  // Anything else could act, much later, on a board that its sender has never seen.
  const sure = queue.filter(({ isSure }) => isSure);
  if (sure.length < queue.length) toast(words.unsent);
  queue.splice(0, queue.length, ...sure);
  isStalled = queue.length > 0;
  if (isStalled) retry = setTimeout(flush, RETRY_MS);
  changed();
}

export function send(write) {
  const isDoubleTap = JSON.stringify(queue.at(-1)) === JSON.stringify(write);
  if (!isDoubleTap) queue.push(write);
  changed();
  flush();
}

export function writeOf(form, button) {
  const fields = [...new FormData(form)].filter(([name]) => name !== "csrfmiddlewaretoken");
  if (button?.name) fields.push([button.name, button.value]);
  const url = button?.getAttribute("formaction") ?? form.getAttribute("action");
  return { url, fields, isSure: form.dataset.send === "surely", from: form.className };
}

// Its answer would replace the first one's, and tell of a repeat.
function dropSecondTap(event) {
  if (event.timeStamp - lastPageSubmit < DOUBLE_TAP_MS) event.preventDefault();
  else lastPageSubmit = event.timeStamp;
}

document.addEventListener("submit", (event) => {
  const isOurs = event.target.matches("[data-send]");
  if (event.defaultPrevented) return;
  if (!isOurs && navigator.onLine) return dropSecondTap(event);
  event.preventDefault();
  // The browser's own error page would lose what was typed.
  if (isOurs) send(writeOf(event.target, event.submitter));
  else toast(words.unsent);
});

for (const name of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, ({ target, detail }) => {
    if (target !== courier && !target.closest?.("[data-quiet]")) toast(reasonFor(detail.xhr));
  });
}

addEventListener("online", flush);
addEventListener("DOMContentLoaded", () => {
  changed();
  flush();
});
