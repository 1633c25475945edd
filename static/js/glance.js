// A button that has only just appeared takes no taps: the finger was aiming at something else.

const GLANCE_MS = 400;
const timers = new WeakMap();

export function hold(buttons) {
  for (const button of buttons) {
    clearTimeout(timers.get(button));
    button.setAttribute("aria-disabled", "true");
  }
}

export function holdForAGlance(buttons) {
  hold(buttons);
  for (const button of buttons) {
    timers.set(button, setTimeout(() => button.removeAttribute("aria-disabled"), GLANCE_MS));
  }
}

export const buttonsIn = (root) => [...root.querySelectorAll("button:not([type=button])")];

addEventListener(
  "click",
  (event) => {
    if (!event.target.closest("[aria-disabled=true]")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
