// Gives the table the id of the game in the page's address. It must run before play/table.js does.

import { part } from "../play/elements.js";

const id = new URLSearchParams(location.search).get("game") ?? "";
const setup = JSON.parse(part("setup").textContent ?? "");
part("setup").textContent = JSON.stringify({ ...setup, id, outcome_url: "" });
