// Nobody scrolls a TV, so its type is as large as lets everything fit.

const root = document.documentElement;
const SMALLEST_PX = 9;

function fit() {
  root.style.fontSize = "";
  if (innerWidth < innerHeight) return;
  for (let size = innerHeight / 40; size >= SMALLEST_PX; size *= 0.94) {
    root.style.fontSize = `${size}px`;
    if (root.scrollHeight <= innerHeight) return;
  }
}

document.addEventListener("htmx:afterSettle", fit);
addEventListener("resize", fit);
fit();
