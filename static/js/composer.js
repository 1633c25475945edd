// Writing in the chat. A message leaves the box at once, and shows below the log until it arrives.

import { words } from "./page.js";
import { send, waiting, writeOf } from "./sending.js";

const composer = document.querySelector(".composer");
const outgoing = document.querySelector(".outgoing");
const { text, nonce } = composer.elements;
const refused = [];

const textOf = ({ fields }) => new Map(fields).get("text");
const isMessage = ({ from }) => from === composer.className;

function bubble(write, state) {
  const line = document.querySelector("#outgoing-message").content.firstElementChild.cloneNode(true);
  line.querySelector("small").textContent = state;
  line.querySelector("p").textContent = textOf(write);
  return line;
}

function refusedBubble(write) {
  const line = bubble(write, words.notSent);
  line.addEventListener("click", () => {
    text.value = `${textOf(write)} ${text.value}`.trim();
    refused.splice(refused.indexOf(write), 1);
    showOutgoing();
  });
  return line;
}

function showOutgoing() {
  const { queue, isStalled } = waiting();
  const state = isStalled ? words.notYet : words.sending;
  const unsent = queue.filter(isMessage).map((write) => bubble(write, state));
  outgoing.replaceChildren(...refused.map(refusedBubble), ...unsent);
  outgoing.scrollTop = outgoing.scrollHeight;
}

composer.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!text.value.trim()) return;
  nonce.value = crypto.getRandomValues(new Uint32Array(3)).join("");
  send(writeOf(composer));
  text.value = "";
});

document.addEventListener("sending:changed", showOutgoing);
document.addEventListener("sending:answered", ({ detail: { write, refusal } }) => {
  if (refusal && isMessage(write)) refused.push(write);
});

export function whenTyping(callback) {
  composer.addEventListener("input", callback);
}
