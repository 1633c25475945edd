// "Name a few that you love". What is ticked is kept as the offers change, and over a reload.

const deck = document.querySelector("#deck");
const field = () => deck.querySelector("#typed");
const boxes = (where = "") => [...deck.querySelectorAll(`${where} .favourite input`)];
const ticked = (where) => boxes(where).filter(({ checked }) => checked);
const isTwin = (one, other) => one !== other && one.value === other.value;
// The next to hold a guest's phone could be anyone.
const storageKey = deck.closest(".guest") ? null : `favourites ${location.pathname}`;
// Set when the field is emptied for them, as a waiting keystroke would then replace the offers.
let isTidied = false;

function keep(box) {
  for (const twin of boxes("#named").filter((other) => isTwin(box, other))) twin.parentElement.remove();
  deck.querySelector("#named").append(box.parentElement);
}

function remember() {
  for (const box of boxes()) box.defaultChecked = box.checked;
  const labels = [...ticked("#named"), ...ticked("#offers")].map((box) => box.parentElement.outerHTML);
  if (storageKey) sessionStorage.setItem(storageKey, labels.join(""));
}

// While some of its words are unanswered they stay, so that going on asks about them.
function tidyTheField() {
  if (deck.querySelector(".typed:has(.favourite):not(:has(:checked))")) return;
  field().value = "";
  isTidied = true;
}

deck.addEventListener("change", ({ target }) => {
  if (!target.matches(".favourite input")) return;
  for (const twin of boxes().filter((box) => isTwin(box, target))) {
    twin.checked = target.checked && twin.name === target.name;
  }
  if (target.checked && target.closest(".typed")) {
    htmx.trigger(field(), "htmx:abort");
    tidyTheField();
  }
  remember();
});

deck.addEventListener("input", ({ target }) => {
  if (target !== field()) return;
  isTidied = false;
  delete target.dataset.entered;
  // A phone's keyboard covers half the screen, and the offers come under the field.
  target.scrollIntoView({ block: "start" });
});

deck.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target !== field()) return;
  event.preventDefault();
  field().dataset.entered = "";
  isTidied = false;
  if (field().value) htmx.trigger(field(), "find");
  else field().blur();
});

deck.addEventListener("htmx:configRequest", (event) => {
  if (event.target !== field()) return;
  if (isTidied) event.preventDefault();
  if ("entered" in field().dataset) event.detail.parameters.entered = "";
});

deck.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id === "offers" && detail.shouldSwap) ticked("#offers").forEach(keep);
});

function tickWhatIsNamed() {
  const named = ticked("#named");
  for (const box of boxes("#offers")) {
    box.checked ||= named.some((other) => isTwin(box, other) && other.name === box.name);
  }
}

deck.addEventListener("htmx:afterSwap", ({ target }) => {
  if (!field() || (target !== deck && target.id !== "offers")) return;
  tickWhatIsNamed();
  if ("entered" in field().dataset && ticked("#offers").length) tidyTheField();
  if (ticked(target === deck ? "#offers" : "").length) remember();
});

deck.addEventListener("submit", () => sessionStorage.removeItem(storageKey));

const unsent = storageKey && field() && sessionStorage.getItem(storageKey);
if (unsent) {
  deck.querySelector("#named").innerHTML = unsent;
  ticked("#named").forEach(keep);
  tickWhatIsNamed();
}
