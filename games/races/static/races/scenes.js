// What every big screen does: one scene at a time, who has come, and results from the server.

import { _ } from "../web/language.js";
import { onAction, part, write } from "../play/elements.js";
import { stayAwake } from "./awake.js";
import { Rows, colourOf } from "./rows.js";
import { fill } from "./templates.js";
import { replayAll } from "./winner.js";

const MOST_ARRIVALS = 48;
const RETRY_MS = 2000;
const crowd = new Rows(part("crowd"), "arrival");
let arrivals = 0;
let wanted = "";

/** @param {"lobby" | "race" | "standings" | "podium"} name */
export function showScene(name) {
  if (part("screen").dataset.scene === name) return;
  part("screen").dataset.scene = name;
  for (const scene of document.querySelectorAll(".scene"))
    scene.toggleAttribute("hidden", scene.id !== `${name}-scene`);
  write("commentary", "");
  if (name === "race") dropResult();
}

/**
 * @param {{id: string | number, name: string, label: string, isAway: boolean}[]} people
 * @param {number} count With those who are not listed.
 */
export function showCrowd(people, count) {
  const shown = people.slice(0, MOST_ARRIVALS);
  crowd.arrange(shown.map(({ id }) => id)).forEach((row, at) => {
    const { name, label, isAway } = shown[at];
    row.className ||= colourOf(++arrivals);
    row.classList.toggle("away", isAway);
    fill(row, { name, label });
  });
  write(
    "earlier",
    count > shown.length ? _("and %(count)s more", { count: count - shown.length }) : "",
  );
}

/** So that no card of an earlier race stays in the page, or is still being drawn. */
function dropResult() {
  wanted = "";
  for (const each of document.querySelectorAll(".fetched")) each.replaceChildren();
}

/**
 * Fills a part of the screen as the server now renders it. A reload would leave full screen.
 * @param {string} id
 * @param {string} version It is fetched once for each.
 */
export async function fetchResult(id, version) {
  if (wanted === `${id} ${version}`) return;
  dropResult();
  const asked = (wanted = `${id} ${version}`);
  while (wanted === asked) {
    const html = await fetch(part("screen").dataset.source ?? location.href, { cache: "no-store" })
      .then((response) => response.text())
      .catch(() => "");
    const fresh = new DOMParser().parseFromString(html, "text/html").getElementById(id);
    if (fresh && wanted === asked) {
      part(id).replaceChildren(...fresh.childNodes);
      return replayAll([...part(id).querySelectorAll("figure")]);
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

const fullScreen = part("full-screen");
const offerFullScreen = () =>
  (fullScreen.hidden = !document.fullscreenEnabled || Boolean(document.fullscreenElement));
offerFullScreen();
document.addEventListener("fullscreenchange", offerFullScreen);
onAction("full-screen", () => document.documentElement.requestFullscreen());
stayAwake();
