// Tells the second half of a double click or tap from a new press. By then the first half has
// moved a card or closed a panel, so the second would land on something that was never aimed at.

const DOUBLE_MS = 350;
const DOUBLE_PIXELS = 14;

/** The release of the last press that counted. @type {PointerEvent | null} */
let first = null;
let isSecond = false;

/** What the first half landed on, if the latest press is a second half. @returns {EventTarget | null} */
export const firstHalf = () => (isSecond && first?.target) || null;

addEventListener(
  "pointerdown",
  ({ timeStamp, clientX, clientY }) => {
    isSecond =
      first !== null &&
      timeStamp - first.timeStamp < DOUBLE_MS &&
      Math.hypot(clientX - first.clientX, clientY - first.clientY) < DOUBLE_PIXELS;
  },
  true,
);
// The system may be set to allow a slower double click.
addEventListener("mousedown", ({ detail }) => (isSecond ||= detail === 2), true);
addEventListener("pointerup", (event) => (first = isSecond ? first : event), true);
