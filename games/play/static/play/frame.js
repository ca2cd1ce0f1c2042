// Puts work off until an animation's first frame is drawn, so that a tapped card moves first.

/** In order. Empty unless a frame is awaited. @type {(() => void)[]} */
const waiting = [];

/** Does at once all that was put off. */
export function catchUp() {
  for (const work of waiting.splice(0)) work();
}

/** @param {() => void} work */
export function afterFrame(work) {
  waiting.push(work);
  // An animation is ready once the compositor has drawn it, and no script can hold it up after that.
  requestAnimationFrame(async () => {
    await Promise.allSettled(document.getAnimations().map(({ ready }) => ready));
    setTimeout(catchUp); // They may become ready in the middle of a frame, which must finish first.
  });
}

export const isBehind = () => waiting.length > 0;

/** At once, or after any work that was put off. @param {() => void} work */
export function inOrder(work) {
  if (isBehind()) waiting.push(work);
  else work();
}

// A press must find the cards where the last move left them, and a hidden page gets no frame.
for (const type of ["pointerdown", "keydown", "visibilitychange"])
  addEventListener(type, catchUp, true);
