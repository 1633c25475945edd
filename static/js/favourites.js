// "Name a few that you love". What is ticked among the offers is kept as they change.

const deck = document.querySelector("#deck");
const boxes = (where) => [...deck.querySelectorAll(`${where} .favourite input`)];
const isTwin = (one, other) => one !== other && one.value === other.value;

deck.addEventListener("change", ({ target }) => {
  if (!target.matches(".favourite input")) return;
  for (const twin of boxes("").filter((box) => isTwin(box, target))) {
    twin.checked = target.checked && twin.name === target.name;
  }
  // The field is then free for the next one.
  if (!target.checked || !target.closest(".typed")) return;
  const field = deck.querySelector("#typed");
  field.value = "";
  htmx.trigger(field, "htmx:abort");
  field.addEventListener("htmx:confirm", skipAnEmptySearch, { once: true });
});

// A keystroke that was still waiting would replace the offers from under the finger.
function skipAnEmptySearch(event) {
  if (!event.target.value) event.preventDefault();
}

// A phone's keyboard covers half the screen, and the offers come under the field.
deck.addEventListener("input", ({ target }) => {
  if (target.id === "typed") target.scrollIntoView({ block: "start" });
});

deck.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.id !== "typed" || !event.target.value) return;
  event.preventDefault();
  htmx.trigger(event.target, "find");
});

deck.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id !== "offers" || !detail.shouldSwap) return;
  for (const box of boxes("#offers").filter(({ checked }) => checked)) {
    for (const twin of boxes("#named").filter((other) => isTwin(box, other))) twin.parentElement.remove();
    deck.querySelector("#named").append(box.parentElement);
  }
});

deck.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "offers") return;
  const named = boxes("#named").filter(({ checked }) => checked);
  for (const box of boxes("#offers")) {
    box.checked = named.some((other) => isTwin(box, other) && other.name === box.name);
  }
});
