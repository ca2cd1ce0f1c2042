// Forms that are pressed twice, and pages that go out of date. It is not a module, so it runs
// before any form shows.
//
// No other script reloads the page or leaves it by itself. It dispatches `stale` on the window,
// with the next page's URL as its `detail` if that is not this page.
{
  const IGNORE_MS = 3000; // No longer, or a request that was stopped would leave the page dead.
  const newVisit = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
  let visit = newVisit();
  let sentAt = -Infinity;
  const LEAVING_MS = 10_000; // A browser does not say when it has stopped loading the next page.
  let leftAt = -Infinity;

  /** @param {Event} event */
  const isPost = ({ target }) => target instanceof HTMLFormElement && target.method === "post";

  // Whoever comes back to a page and presses its button again means it.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) [visit, sentAt, leftAt] = [newVisit(), -Infinity, -Infinity];
  });

  addEventListener("formdata", (event) => {
    const { formData } = /** @type {FormDataEvent} */ (event);
    if (isPost(event)) formData.set("visit", visit);
    try {
      // A sign-up takes the table's settings along, so that the account has them on every device.
      if (formData.has("settings")) formData.set("settings", localStorage["table-settings"] ?? "");
    } catch {
      // Storage is blocked, so there are none.
    }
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

  addEventListener("submit", ({ target, defaultPrevented }) => {
    const isSent = target instanceof HTMLFormElement && target.method !== "dialog";
    if (isSent && !defaultPrevented) leftAt = performance.now();
  });

  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href]");
    if (!link || link.matches("[target], [download], [href^='#']")) return;
    if (!(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey))
      leftAt = performance.now();
  });

  /** Waits for any form or link that is under way, which it would cancel. @param {string} [url] */
  const renew = (url) => {
    const wait = leftAt + LEAVING_MS - performance.now();
    if (wait > 0) return void setTimeout(renew, wait, url);
    if (url) return location.replace(url);
    // The server shows each message once, so they are kept for the page that comes back.
    const messages = document.querySelector("main > .messages")?.outerHTML;
    if (messages) history.replaceState({ ...history.state, messages }, "");
    location.reload();
  };
  addEventListener("stale", (event) => {
    const go = () => renew(/** @type {CustomEvent} */ (event).detail);
    if (document.readyState === "loading") addEventListener("DOMContentLoaded", go);
    else go();
  });

  addEventListener("DOMContentLoaded", () => {
    const { messages, ...state } = history.state ?? {};
    if (!messages) return;
    history.replaceState(state, "");
    if (!document.querySelector("main > .messages"))
      document.querySelector("main")?.insertAdjacentHTML("afterbegin", messages);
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
