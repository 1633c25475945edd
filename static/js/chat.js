// The chat log: merging pushed messages, the unread mark and "is typing".

import { buttonsIn, holdForAGlance } from "./glance.js";
import { closeDialogUnlessInUse, localise, words } from "./page.js";

const pane = document.querySelector("#chat");
const log = pane.querySelector(".log");
const typingLine = pane.querySelector(".typing");
const badge = document.querySelector(".unread");
const typists = new Map();
let { restarts } = log.querySelector("[data-restarts]").dataset;
let lastRead = Number(pane.dataset.lastRead);

const number = (line) => Number(line.dataset.message);
const lines = (root) => [...root.querySelectorAll("[data-message]")];
const gist = (line) => line.textContent + line.querySelectorAll("button").length;
const isWatched = () => !document.hidden && pane.offsetParent !== null;
const scrollToEnd = () => (log.scrollTop = log.scrollHeight);

export function mergeMessages(html) {
  const pushed = document.createElement("template");
  pushed.innerHTML = html;
  const wasAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 80;
  const changes = pushed.content.querySelector("[data-restarts]");
  for (const id of changes.dataset.deleted.split(" ")) {
    const line = log.querySelector(`[data-message="${id}"]`);
    if (line) holdForAGlance(buttonsIn(log));
    line?.remove();
  }
  // A name has been erased, perhaps from lines that no push carries, or from an open dialog.
  if (changes.dataset.restarts !== restarts) {
    log.replaceChildren();
    closeDialogUnlessInUse();
  }
  restarts = changes.dataset.restarts;
  changes.remove();
  localise(pushed.content);
  const newest = Math.max(0, ...lines(log).map(number));
  const fresh = lines(pushed.content).filter((line) => number(line) > newest);
  // With no message in common there may be a gap, so start again from the pushed page.
  if (fresh.length === lines(pushed.content).length) log.replaceChildren(pushed.content);
  else {
    for (const line of lines(pushed.content)) {
      const shown = log.querySelector(`[data-message="${number(line)}"]`);
      if (shown && gist(shown) !== gist(line)) shown.replaceWith(line);
    }
    log.append(...fresh);
  }

  htmx.process(log);
  for (const line of fresh) stopTyping(line.dataset.author);
  if (wasAtEnd || fresh.some((line) => line.matches(".mine"))) scrollToEnd();
  updateUnread({ mark: !isWatched() });
}

function updateUnread({ mark }) {
  const unread = lines(log).filter((line) => number(line) > lastRead && line.matches(".theirs"));
  if (mark && unread.length) {
    log.querySelector(".first-unread")?.classList.remove("first-unread");
    unread[0].classList.add("first-unread");
    unread[0].dataset.label = words.new;
  }
  badge.textContent = unread.length;
  badge.hidden = !unread.length || isWatched();
  if (unread.length && isWatched()) {
    lastRead = number(unread.at(-1));
    const receipt = document.querySelector("#read-receipt");
    receipt.elements.message.value = lastRead;
    // Not through htmx: a receipt that is lost is not worth a warning.
    fetch(receipt.action, { method: "POST", body: new FormData(receipt) }).catch(() => {});
  }
}

export function showTyping(names) {
  for (const name of names) {
    clearTimeout(typists.get(name));
    typists.set(name, setTimeout(() => stopTyping(name), 4000));
  }
  const [first, second] = typists.keys();
  typingLine.textContent = second ? words.severalTyping : first ? words.typing.replace("{name}", () => first) : "";
}

function stopTyping(name) {
  clearTimeout(typists.get(name));
  typists.delete(name);
  showTyping([]);
}

function showLatest() {
  scrollToEnd();
  updateUnread({ mark: true });
}

// A page that opens on the chat shows that pane only once it has loaded.
for (const name of ["hashchange", "load"]) addEventListener(name, showLatest);
document.addEventListener("visibilitychange", () => updateUnread({ mark: true }));
showLatest();
