// To be deleted once races/strip.js reads `table.score`.

import { family } from "./family.js";

/** @param {unknown} rules @param {unknown} view */
export const scoreOf = (rules, view) => family.scoreOf(rules, view);
