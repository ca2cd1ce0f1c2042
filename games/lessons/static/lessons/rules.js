// The Rules button of a game's table.

import { dialog, onAction } from "../play/elements.js";

onAction("rules", () => dialog("rules").showModal());
