// How far to go back: over one choice of the player's, or to where another move was worth trying.

import { _, ngettext } from "../web/language.js";
import { dialog, onAction } from "./elements.js";
import { family } from "./family.js";
import { previous } from "./line.js";
import { theCard } from "./notation.js";

/** @import {Rules} from "./family.js" */
/** @import {Line} from "./line.js" */
/** @import {View} from "./notation.js" */
/** @import {Table} from "./table.js" */

/**
 * How many steps the last choice has: the player's move, and the automatic ones after it.
 * @param {Rules} rules @param {Line} line
 * @param {boolean} autoplay If on, a move made somewhere else is automatic if it would be here.
 */
export function lengthOfLastChoice(rules, line, autoplay) {
  const standing = line.steps.length;
  while (line.steps.length) {
    const { move, automatic } = line.steps[line.steps.length - 1];
    line = previous(rules, line);
    if (!(automatic ?? (autoplay && family.safeMoves?.(rules, line).includes(move)))) break;
  }
  return standing - line.steps.length;
}

/**
 * @typedef {object} Option A legal move, named by its cards so as to be known in any position.
 * @property {string} move
 * @property {string} card
 * @property {string} name Such as `5H>6H`, `5H>f`, `5H>c`, `5H>space` or `deal`.
 * @property {boolean} safe It takes a card up, and that cannot hurt.
 * @property {boolean} idle It only takes a whole pile to a space, or a card down again.
 */

/**
 * Whether a move shut out another. It plays the later moves without it, for as long as they can
 * be played, and looks on the way for one that the player has not tried.
 * @param {Rules} rules @param {View} view The position before the move.
 * @param {Option[]} later @param {(option: Option) => boolean} isNew
 */
function shutsOutAnother(rules, view, later, isNew) {
  const left = later.map(({ name }) => name);
  for (;;) {
    const options = [...family.legalMoves(rules, view)].map((move) =>
      family.optionOf(rules, view, move),
    );
    const safe = options.find((option) => option.safe);
    const open = safe ? [safe] : options;
    if (open.some(isNew)) return true;
    const turn = left.findIndex((name) => open.some((option) => option.name === name));
    const [name] = turn < 0 ? [] : left.splice(turn, 1);
    const next = safe ?? open.find((option) => option.name === name);
    if (!next) return false;
    view = family.make(rules, view, next.move).view;
  }
}

/** The lines on which the player has been stuck, so that each way back leads to something new. */
export class DeadEnds {
  /** The names of the moves tried after a position, by the moves that lead to it.
   * @type {Map<string, Set<string>>} */
  #tried = new Map();
  #rules;

  /** @param {Rules} rules */
  constructor(rules) {
    this.#rules = rules;
  }

  /**
   * How many steps stand at the latest position that had another move worth trying, or null if
   * none had. It does not search for a win, and knows only the cards that the player has seen.
   * @param {Line} line A dead end.
   */
  lastFork(line) {
    const rules = this.#rules;
    /** @type {Option[]} */ const later = [];
    /** @type {Set<string>} */ const tried = new Set();
    const safelyUp = new Set();
    /** @param {Option} option */
    const isNew = ({ name, card, idle }) => !idle && !tried.has(name) && !safelyUp.has(card);

    while (line.steps.length) {
      const { move } = line.steps[line.steps.length - 1];
      line = previous(rules, line);
      const made = family.optionOf(rules, line.view, move);
      const way = line.steps.map((step) => step.move).join();
      for (const name of [made.name, ...(this.#tried.get(way) ?? [])]) tried.add(name);
      this.#tried.set(way, new Set(tried));
      if (made.safe) safelyUp.add(made.card);
      else if (shutsOutAnother(rules, line.view, later, isNew)) return line.steps.length;
      later.unshift(made);
    }
    this.#tried.clear();
    return null;
  }
}

/** The buttons that go further than Undo. @param {Table} table */
export function offerWaysBack(table) {
  const deadEnds = new DeadEnds(table.setup.rules);

  onAction("redo", () => table.play("redo"));

  onAction("back-to-choice", () => {
    const { line } = table;
    if (!line || table.status !== "stuck") return;
    const fork = deadEnds.lastFork(line);
    if (!table.backTo(fork ?? 0) || !table.view) return;
    if (fork === null)
      return table.notify(_("No other move stood out, so you are back at the start."));
    const undone = line.steps.length - fork;
    const { move } = line.steps[fork];
    const back = ngettext("Back %(count)s move.", "Back %(count)s moves.", undone);
    const choice =
      move === "deal"
        ? _("Here you dealt. Try another way.")
        : _("Here you played %(move)s. Try another way.", {
            move: family.caption(table.view, move, theCard),
          });
    table.notify(`${back} ${choice}`);
  });

  onAction("start-over", () => {
    dialog("menu").close();
    if (!table.line?.steps.length) table.notify(_("You are at the start"));
    else if (table.backTo(0)) table.notify(_("Back at the start. The clock runs on."));
  });
}
