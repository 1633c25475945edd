import { announce } from "./announcer.js";
import { mergeMessages, showTyping } from "./chat.js";
import { whenTyping } from "./composer.js";
import { followDeck } from "./deck.js";
import { words } from "./page.js";
import "./ranking.js";
import { show } from "./regions.js";
import { flush, waiting } from "./sending.js";
import { keepConnected } from "./socket.js";

const room = document.querySelector(".room");
const warning = room.querySelector(".offline");
let isLost = false;

function warn() {
  const { isStalled } = waiting();
  warning.hidden = !isLost && !isStalled;
  warning.textContent = isStalled ? words.waiting : words.reconnecting;
}

function onState(state) {
  isLost = state === "lost";
  if (state === "back") flush();
  warn();
}

function onMessage({ version, regions = {}, deck, card_stamp: cardStamp, typing = [] }) {
  // The page itself may be newer than the first frame.
  if (version < Number(room.dataset.version)) return;
  for (const [name, html] of Object.entries(regions)) {
    if (name === "chat") mergeMessages(html);
    else if (name === "headline") announce(html);
    else show(name, html);
  }
  document.title = room.querySelector("[data-title]").dataset.title;
  if (deck) followDeck(deck, cardStamp);
  showTyping(typing);
  room.dataset.version = version;
}

// A reload should show the next card, not the one that this address asked for.
if (location.search.includes("card=")) history.replaceState(null, "", location.pathname);

document.addEventListener("sending:changed", warn);

const send = keepConnected(room.dataset.socket, { onMessage, onState });
whenTyping(() => send("typing"));
