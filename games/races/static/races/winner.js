// The winner's game on the big screen, replayed fast, over and over.

import { Player } from "../replays/player.js";
import { mayAnimate } from "./rows.js";
import { field } from "./templates.js";

const WHOLE_GAME_MS = 12_000;
const SLOWEST_MOVE_MS = 450;
const REST_MS = 2500;

/** Plays until the figure leaves the page. @param {HTMLElement} figure From races/winner.html. */
export function replayWinner(figure) {
  const { rules, replay } = JSON.parse(figure.querySelector("script")?.textContent ?? "");
  const player = new Player(field(figure, "board"), rules, replay);
  const { last } = player.timeline;
  const moveMs = Math.min(SLOWEST_MOVE_MS, WHOLE_GAME_MS / last);
  let startsAt = performance.now() + SLOWEST_MOVE_MS;

  function step() {
    if (!figure.isConnected) return;
    const now = performance.now();
    if (now > startsAt + last * moveMs + REST_MS && mayAnimate()) startsAt = now + SLOWEST_MOVE_MS;
    player.showMove(Math.floor((now - startsAt) / moveMs));
    figure.style.setProperty("--done", String(player.seq / last));
    requestAnimationFrame(step);
  }
  step();
}
