// Marking days: by tap, by drag or by keyboard. Each stroke is sent as it ends.

import { send, waiting } from "./sending.js";

const deck = document.querySelector("#deck");
const MOVES = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };
const SLIP_PX = 6;
let stroke;
let hasJustDragged = false;

const days = () => [...deck.querySelectorAll("button.day")];
const brush = () => deck.querySelector("[name=step]:checked").value;
const dayAt = ({ clientX, clientY }) => document.elementFromPoint(clientX, clientY)?.closest("button.day");

function show(day, step) {
  day.dataset.mark = step;
  const words = deck.querySelector(`.brushes [data-mark="${step}"]`)?.textContent ?? "";
  day.querySelector(".said").textContent = ` ${words}`;
}

function paint(chosen, step) {
  for (const day of chosen) show(day, step);
  const fields = [["step", step === "0" ? "" : step], ...chosen.map(({ value }) => ["day", value])];
  send({ url: deck.querySelector("#days").getAttribute("action"), fields, isSure: true, from: "days" });
}

// A stroke that starts on a day which already has this mark takes marks off.
const stepFor = (day) => (day.dataset.mark === brush() ? "0" : brush());

deck.addEventListener("pointerdown", (event) => {
  const day = event.target.closest("button.day");
  if (!day || event.button) return;
  const before = new Map(days().map((each) => [each, each.dataset.mark]));
  stroke = { from: day, x: event.clientX, y: event.clientY, step: stepFor(day), before, chosen: [] };
});

addEventListener("pointermove", (event) => {
  const day = stroke && dayAt(event);
  if (!day || Math.hypot(event.clientX - stroke.x, event.clientY - stroke.y) < SLIP_PX) return;
  const all = days();
  const [first, last] = [all.indexOf(stroke.from), all.indexOf(day)].sort((a, b) => a - b);
  stroke.chosen = all.slice(first, last + 1);
  for (const [each, mark] of stroke.before) show(each, stroke.chosen.includes(each) ? stroke.step : mark);
});

addEventListener("pointerup", () => {
  if (stroke?.chosen.length) {
    paint(stroke.chosen, stroke.step);
    hasJustDragged = true;
    setTimeout(() => (hasJustDragged = false));
  }
  stroke = null;
});

// The browser took the touch for a scroll.
addEventListener("pointercancel", () => {
  for (const [day, mark] of stroke?.before ?? []) show(day, mark);
  stroke = null;
});

deck.addEventListener("click", (event) => {
  const day = event.target.closest("button.day");
  if (!day) return;
  event.preventDefault();
  if (!hasJustDragged) paint([day], stepFor(day));
});

deck.addEventListener("keydown", (event) => {
  const [all, move] = [days(), MOVES[event.key]];
  const at = all.indexOf(event.target);
  const next = at >= 0 && move && all[at + move];
  if (!next) return;
  event.preventDefault();
  if (event.shiftKey) paint(all.slice(Math.min(at, at + move), Math.max(at, at + move) + 1), brush());
  next.focus();
});

// The calendar is one stop for the Tab key.
function stopAt(chosen) {
  for (const day of days()) day.tabIndex = day === chosen ? 0 : -1;
}
deck.addEventListener("focusin", ({ target }) => target.matches("button.day") && stopAt(target));

function colourIn() {
  const source = deck.querySelector("[data-counts]");
  const counts = source && JSON.parse(source.dataset.counts);
  for (const day of source ? days() : []) {
    const [count, heat, isBest] = counts[day.value] ?? ["", 0, false];
    day.dataset.heat = heat;
    day.classList.toggle("best", isBest);
    day.querySelector("b").textContent = count;
  }
}

function open() {
  stopAt(deck.querySelector("button.day:not(.idle)"));
  // After a reload, strokes may still be on their way.
  for (const { fields } of waiting().queue.filter(({ from }) => from === "days")) {
    const [[, step], ...named] = fields;
    const values = named.map(([, value]) => value);
    for (const day of days().filter(({ value }) => values.includes(value))) show(day, step || "0");
  }
}

deck.addEventListener("region:shown", colourIn);
deck.addEventListener("htmx:afterSwap", ({ target }) => target === deck && open());
open();
