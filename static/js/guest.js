// A guest's page has cards and no socket.

import "./deck.js";
import { words } from "./page.js";
import { waiting } from "./sending.js";

const warning = document.querySelector(".offline");
document.addEventListener("sending:changed", () => (warning.hidden = !waiting().isStalled));
document.addEventListener("sending:answered", ({ detail }) => {
  // Nothing else would tell this page that the seat or the group has gone.
  if (detail.refusal === words.gone) setTimeout(() => location.reload());
});
