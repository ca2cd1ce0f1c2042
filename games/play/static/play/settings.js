// The player's choices, for every game. A guest's are kept in this browser. An account's come with
// the page, and the browser's stand in for any that the account has not made.

import { recall, remember } from "./storage.js";

const DEVICE = "table-settings";
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {{id: string, choices: object, url: string, csrf_token: string} | null} */
const account = JSON.parse(document.getElementById("account-settings")?.textContent ?? "null");
/** An account's changes wait here until the server has them, so they outlast a lost connection. */
const UNSENT = `unsent-settings:${account?.id}`;
/** @returns {Record<string, unknown>} */
const unsent = () => recall(UNSENT, {});

export const settings = {
  felt: "green",
  back: "star",
  colours: "auto",
  tap: "move",
  left_handed: false,
  autoplay: true,
  motion: true,
  sound: false,
  haptics: true,
  ...recall(DEVICE, {}),
  ...account?.choices,
  ...recall(UNSENT, {}),
};

export const wantsMotion = () => settings.motion && !lessMotion.matches;

/** @param {Partial<typeof settings>} choices */
export function choose(choices) {
  Object.assign(settings, choices);
  markPage();
  const key = account ? UNSENT : DEVICE;
  remember(key, { ...recall(key, {}), ...choices });
  send(choices);
}

/** The style sheets do the rest. */
function markPage() {
  const root = document.documentElement;
  root.dataset.felt = settings.felt;
  root.dataset.back = settings.back;
  root.classList.toggle("left-handed", settings.left_handed);
}

let sending = Promise.resolve();

/** One request at a time, so that the last choice is the last to arrive. @param {object} choices */
function send(choices = {}) {
  sending = sending.then(async () => {
    const sent = /** @type {Record<string, unknown>} */ ({ ...choices, ...unsent() });
    if (!account || !Object.keys(sent).length) return;
    const response = await fetch(account.url, {
      method: "PATCH",
      headers: { "Content-Type": "application/json", "X-CSRFToken": account.csrf_token },
      body: JSON.stringify(sent),
      keepalive: true,
    }).catch(() => null);
    // A 422 would be the answer every time. Anything else may go better on the next page.
    if (!response?.ok && response?.status !== 422) return;
    const newer = Object.entries(unsent()).filter(([name, value]) => sent[name] !== value);
    remember(UNSENT, newer.length ? Object.fromEntries(newer) : []);
  });
}

markPage();
send();
addEventListener("online", () => send());
