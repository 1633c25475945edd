// Put pushed HTML in place, showing what moved and keeping the reader's place.

import { buttonsIn, holdForAGlance } from "./glance.js";
import { localise } from "./page.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const held = new Map();
let isPressing = false;

const aim = ({ formAction, name, value }) => [formAction, name, value].join();

function replace(region, html) {
  const tops = new Map();
  for (const element of region.querySelectorAll("[data-moves]")) {
    tops.set(element.dataset.moves, element.getBoundingClientRect().top);
  }
  const focusedId = region.contains(document.activeElement) && document.activeElement.id;
  const opened = [...region.querySelectorAll("details[open][id]")].map(({ id }) => id);

  const familiar = new Set(buttonsIn(region).filter((b) => !b.hasAttribute("aria-disabled")).map(aim));
  const winner = () => region.querySelector(".outcome h2")?.textContent;
  const earlierWinner = winner();
  region.innerHTML = html;
  htmx.process(region);
  localise(region);
  region.dispatchEvent(new Event("region:shown", { bubbles: true }));

  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  holdForAGlance(buttonsIn(region).filter((button) => !familiar.has(aim(button))));
  if (focusedId) document.getElementById(focusedId)?.focus({ preventScroll: true });
  // The buttons that change an outcome lie far below it.
  if (winner() && winner() !== earlierWinner) region.scrollIntoView({ block: "nearest" });
  if (calm.matches) return;
  for (const element of region.querySelectorAll("[data-moves]")) {
    const before = tops.get(element.dataset.moves);
    const shift = before - element.getBoundingClientRect().top;
    const from = before === undefined ? { opacity: 0 } : { translate: `0 ${shift}px` };
    element.animate([{ ...from, offset: 0 }], { duration: 350, easing: "ease-out" });
  }
}

export function show(name, html) {
  // Replacing a button between press and release would swallow the tap.
  if (isPressing) return held.set(name, html);
  held.delete(name);
  for (const region of document.querySelectorAll(`[data-region="${name}"]`)) replace(region, html);
}

function release() {
  setTimeout(() => {
    isPressing = false;
    for (const [name, html] of held) show(name, html);
  }, 50);
}

addEventListener("pointerdown", ({ target }) => (isPressing = !!target.closest("[data-region]")));
for (const name of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(name, release);
