// Small sounds, made on the spot so that there is nothing to download, and vibrations to match.

import { settings } from "./settings.js";

/** Each note is a pitch in hertz, a start and a length in seconds. */
const TUNES = {
  move: [[190, 0, 0.06]],
  deal: [
    [240, 0, 0.04],
    [210, 0.05, 0.04],
    [180, 0.1, 0.05],
  ],
  up: [
    [784, 0, 0.16],
    [1175, 0.05, 0.2],
  ],
  won: [
    [523, 0, 0.3],
    [659, 0.12, 0.3],
    [784, 0.24, 0.3],
    [1047, 0.36, 0.8],
  ],
  lead: [
    [659, 0, 0.12],
    [880, 0.1, 0.12],
    [1319, 0.2, 0.25],
  ],
  passed: [
    [440, 0, 0.14],
    [330, 0.12, 0.25],
  ],
  warning: [
    [587, 0, 0.1],
    [587, 0.16, 0.1],
  ],
  tick: [[988, 0, 0.05]],
};

/** @type {AudioContext | undefined} */
let context;

function startAudio() {
  context ??= new AudioContext();
  if (context.state !== "running") void context.resume();
  return context;
}

// Safari starts audio only during a press, and a tap's sound comes a frame after that.
addEventListener("pointerup", () => settings.sound && startAudio());

/** Plays a tune, and the vibration of the same name. @param {keyof TUNES} name */
export function sound(name) {
  vibrate(name);
  if (!settings.sound) return;
  const audio = startAudio();
  for (const [frequency, start, length] of TUNES[name]) {
    const at = audio.currentTime + start;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const level = new GainNode(audio);
    level.gain.setValueAtTime(0.2, at).exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(level).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}

/** In milliseconds: on, off, on and so on. @type {Record<string, number[] | undefined>} */
const PATTERNS = {
  move: [8],
  deal: [12],
  up: [16],
  refused: [12, 50, 12],
  won: [30, 60, 30, 60, 70],
  lead: [15, 50, 30],
  passed: [40],
  warning: [20, 80, 20],
};

/** Desktop browsers have the method too, with nothing to shake. */
export const canVibrate = "vibrate" in navigator && navigator.maxTouchPoints > 0;

let usingFinger = false;
addEventListener("pointerup", ({ pointerType }) => (usingFinger = pointerType === "touch"), true);

/** @param {string} name */
export function vibrate(name) {
  const pattern = PATTERNS[name];
  if (pattern && canVibrate && usingFinger && settings.haptics) navigator.vibrate(pattern);
}
