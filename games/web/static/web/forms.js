// The browser's half of games/web/repeats.py. It is not a module, so it runs before any form shows.
{
  const IGNORE_MS = 3000; // No longer, or a request that was stopped would leave the page dead.
  const newVisit = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
  let visit = newVisit();
  let sentAt = -Infinity;

  /** @param {Event} event */
  const isPost = ({ target }) => target instanceof HTMLFormElement && target.method === "post";

  // Whoever comes back to a page and presses its button again means it.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) [visit, sentAt] = [newVisit(), -Infinity];
  });

  addEventListener("formdata", (event) => {
    if (isPost(event)) /** @type {FormDataEvent} */ (event).formData.set("visit", visit);
  });

  // A second press would cancel the first one's answer, and so only make the wait longer.
  addEventListener("submit", (event) => {
    if (!isPost(event) || event.defaultPrevented) return;
    if (event.timeStamp - sentAt < IGNORE_MS) event.preventDefault();
    else sentAt = event.timeStamp;
  });

  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("[data-reload]")) location.reload();
  });

  // A first visit fetches nothing for offline play until it has made a move, or installed the site.
  const workers = navigator.serviceWorker;
  const prepare = () => {
    const script = workers && document.getElementById("offline-setup")?.dataset.script;
    if (script) import(script).catch(() => {});
  };
  for (const type of ["played", "appinstalled"]) addEventListener(type, prepare, { once: true });
  if (workers?.controller || matchMedia("(display-mode: standalone)").matches)
    addEventListener("DOMContentLoaded", prepare);
}
