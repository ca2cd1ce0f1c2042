// Small sounds, made on the spot so that there is nothing to download.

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
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof TUNES} name */
export function sound(name) {
  if (!settings.sound) return;
  audio ??= new AudioContext();
  void audio.resume();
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
