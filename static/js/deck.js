// The card that is up. Keys and swipes press the same buttons as a tap does.

import "./calendar.js";
import "./favourites.js";
import { buttonsIn, hold, holdForAGlance } from "./glance.js";
import { words } from "./page.js";
import { send, waiting } from "./sending.js";

const deck = document.querySelector("#deck");
const PUSH_PX = 60;
const FLING_PX = 150;
let drag;

const button = (key) => deck.querySelector(`[data-key="${CSS.escape(key)}"]`);

function buttonForSwipe(distance) {
  const strength = (Math.abs(distance) > PUSH_PX) + (Math.abs(distance) > FLING_PX);
  const step = (size) => button(String(3 + size * Math.sign(distance)));
  // Dates have only the outer steps and the middle one.
  return strength ? (step(strength) ?? step(2)) : null;
}

function pull(card, distance) {
  const choice = buttonForSwipe(distance);
  const verdict = card.querySelector(".swipe-verdict");
  card.style.transform = distance ? `translateX(${distance}px) rotate(${distance / 30}deg)` : "";
  verdict.hidden = !choice;
  verdict.className = `swipe-verdict ${choice?.className}`;
  verdict.textContent = choice?.querySelector("span").textContent;
}

deck.addEventListener("pointerdown", (event) => {
  const card = event.target.closest("article.card");
  if (!card || event.button || event.target.closest("a, button")) return;
  drag = { card, from: event.clientX };
  card.setPointerCapture(event.pointerId);
});

deck.addEventListener("pointermove", (event) => drag && pull(drag.card, event.clientX - drag.from));

for (const name of ["pointerup", "pointercancel"]) {
  deck.addEventListener(name, (event) => {
    if (!drag) return;
    if (name === "pointerup") buttonForSwipe(event.clientX - drag.from)?.click();
    pull(drag.card, 0);
    drag = null;
  });
}

document.addEventListener("keydown", (event) => {
  const isBusy = event.target.closest("input, textarea, select, dialog[open]");
  if (isBusy || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (deck.offsetParent) button(event.key.toLowerCase())?.click();
});

deck.addEventListener("change", ({ target }) => {
  if (isAnswering()) return showWhatWasSent();
  if (target.closest(".at-once")) {
    // A tick counts at once, in case the page is left or a deadline comes first.
    const fields = [["shown", target.name], [target.name, target.value], ["tick", ""]];
    send({ url: target.form.getAttribute("action"), fields, isSure: true, from: "tick" });
  }
});

const rows = () => [...deck.querySelectorAll("[data-option]")];
const wording = (row) => row.dataset.option + row.querySelector("b").textContent;
const isFromDeck = ({ from }) => from.startsWith("deck");
const isAnswering = () => waiting().queue.some(isFromDeck);
let pushedStamp = deck.dataset.stamp;

// While ticks are on their way, the screen shows those and no others, even after a reload.
function showWhatWasSent() {
  const { url, fields } = waiting().queue.findLast(isFromDeck);
  for (const tick of deck.querySelectorAll("[type=radio], [type=checkbox]")) {
    if (tick.form?.getAttribute("action") !== url) continue;
    tick.checked = fields.some(([name, value]) => name === tick.name && value === tick.value);
  }
}

function checkCard() {
  const card = deck.querySelector(".card");
  if (isAnswering() || pushedStamp === deck.dataset.stamp) return;
  deck.dataset.stamp = pushedStamp;
  if (card) htmx.trigger(deck, "deal", { holding: card.dataset.stamp && card.dataset });
}

export function followDeck(state, stamp) {
  pushedStamp = stamp;
  if (state === "clear" && deck.firstElementChild) {
    deck.replaceChildren();
    holdForAGlance(buttonsIn(deck.parentElement));
  }
  checkCard();
  if (state === "deal" && !deck.querySelector(".card") && !isAnswering()) htmx.trigger(deck, "deal");
}

let asked;
let ticked = [];
let listed = [];
// By wording: every row that this page has had, and those that came while it was open.
const known = new Set();
const arrived = new Set();
deck.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt !== deck) return;
  const { holding } = detail.triggeringEvent?.detail ?? {};
  if (holding) Object.assign(detail.parameters, { holding: holding.ref, stamp: holding.stamp });
  asked = deck.firstElementChild;
});

deck.addEventListener("htmx:beforeSwap", (event) => {
  if (event.detail.target !== deck) return;
  // A card that was fetched is out of date if an answer has set out since.
  const wasFetched = event.detail.requestConfig.verb === "get";
  const isOutdated = isAnswering() || asked !== deck.firstElementChild;
  // Nor may one replace an opening screen, whose ticks and words are not sent yet.
  if (wasFetched && (isOutdated || deck.querySelector(".favourites, .opening"))) event.preventDefault();
  ticked = [...deck.querySelectorAll(".at-once :checked")];
  listed = rows().map(({ dataset }) => dataset.option);
  for (const row of rows()) known.add(wording(row));
});

// With no card left, it is the board's buttons that come under the finger.
deck.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== deck) return;
  holdForAGlance(buttonsIn(deck.parentElement));
  // On a short phone, the last card may have been scrolled to its end.
  const pane = deck.querySelector(".card-art")?.closest("#decide");
  if (pane) pane.scrollTop = Math.min(pane.scrollTop, deck.offsetTop);
  // A list that is fetched again keeps the answers that are not sent yet.
  for (const { name, value } of ticked) {
    const same = deck.querySelector(`[name="${name}"][value="${value}"]`);
    if (same) same.checked = true;
  }
  // Its rows stay under the finger, and new ones come last.
  const place = (row) => listed.indexOf(row.dataset.option) + 1 || Infinity;
  for (const row of listed.length ? rows().sort((a, b) => place(a) - place(b) || 0) : []) {
    if (!known.has(wording(row))) arrived.add(wording(row));
    if (arrived.has(wording(row)) && !row.querySelector(":checked")) row.querySelector(".name").dataset.new = words.new;
    row.parentElement.append(row);
  }
  if (listed.some((ref, n) => rows()[n]?.dataset.option !== ref)) holdForAGlance(rows());
});

// A notice that comes or goes moves every row.
const banners = document.querySelector("[data-region=banners]");
if (banners) new ResizeObserver(() => holdForAGlance(rows())).observe(banners);

document.addEventListener("sending:changed", () => {
  deck.classList.toggle("answering", isAnswering());
  if (!isAnswering()) return checkCard();
  hold(buttonsIn(deck));
  showWhatWasSent();
});

document.addEventListener("sending:answered", ({ detail: { write, refusal } }) => {
  if (refusal && isFromDeck(write)) holdForAGlance(buttonsIn(deck));
});
