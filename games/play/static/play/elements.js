// The parts of the table's page.

/** @param {string} id */
export function part(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (part(id));

/** Leaves the same text alone, so that nothing is laid out or read out again. @param {string} id @param {string} text */
export function write(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
}

/** Answers the buttons that carry this `data-action`. @param {string} action @param {() => unknown} respond */
export function onAction(action, respond) {
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest(`[data-action="${action}"]`)) respond();
  });
}
