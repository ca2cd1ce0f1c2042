// Finished games on the big screen, replayed fast on one clock, over and over.

import { Player } from "../replays/player.js";
import { mayAnimate } from "./rows.js";
import { field } from "./templates.js";

const WHOLE_RACE_MS = 20_000;
const SLOWEST = 3; // Times as fast as it was played.
const SHORTEST_MS = 1500;
const FIRST_LOOK_MS = 800;
const REST_MS = 3000;

/** Plays until they leave the page. @param {HTMLElement[]} figures From races/winner.html. */
export function replayAll(figures) {
  const players = figures.map((figure) => {
    const { rules, replay } = JSON.parse(figure.querySelector("script")?.textContent ?? "");
    return new Player(field(figure, "board"), rules, replay);
  });
  const length = Math.max(1, ...players.map(({ timeline }) => timeline.duration));
  const takes = Math.max(SHORTEST_MS, Math.min(WHOLE_RACE_MS, length / SLOWEST));
  let startsAt = performance.now() + FIRST_LOOK_MS;

  function step() {
    if (!figures[0]?.isConnected) return;
    const now = performance.now();
    if (now > startsAt + takes + REST_MS && mayAnimate()) startsAt = now + FIRST_LOOK_MS;
    players.forEach((player, at) => {
      player.showTime(((now - startsAt) / takes) * length);
      figures[at].style.setProperty(
        "--done",
        String(player.score / Number(figures[at].dataset.cards)),
      );
    });
    requestAnimationFrame(step);
  }
  step();
}
