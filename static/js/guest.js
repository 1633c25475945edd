// A guest's page has cards and no socket.

import "./deck.js";
import { waiting } from "./sending.js";

const warning = document.querySelector(".offline");
document.addEventListener("sending:changed", () => (warning.hidden = !waiting().isStalled));
