/** Keeps an open board up to date. The socket says only that it has changed. */

const REST_MS = 2000; // Between fetches, however busy the board is.

const standings = /** @type {HTMLElement} */ (document.getElementById("standings"));
const badge = /** @type {HTMLElement} */ (document.getElementById("live"));
let shown = Number(standings.dataset.version);
let latest = shown;
let resting = false;

/** @param {Element} fresh */
function show(fresh) {
  const focused = standings.querySelector("a:focus")?.getAttribute("href");
  standings.replaceChildren(...fresh.children);
  shown = Number(fresh.getAttribute("data-version"));
  const links = [...standings.querySelectorAll("a")];
  links.find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
}

async function catchUp() {
  if (resting || document.hidden || latest <= shown) return;
  resting = true;
  const html = await fetch(location.href)
    .then((answer) => answer.text())
    .catch(() => "");
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("standings");
  // After midnight this address may be another day's board, whose versions start again.
  if (fresh && fresh.dataset.socket !== standings.dataset.socket) return location.reload();
  if (fresh) show(fresh);
  setTimeout(() => {
    resting = false;
    catchUp();
  }, REST_MS);
}

function listen() {
  const socket = new WebSocket(location.origin.replace("http", "ws") + standings.dataset.socket);
  socket.onopen = () => (badge.hidden = false);
  socket.onmessage = (event) => {
    latest = JSON.parse(event.data).version;
    catchUp();
  };
  socket.onclose = () => {
    badge.hidden = true;
    setTimeout(listen, REST_MS * (1 + 2 * Math.random()));
  };
}

document.addEventListener("visibilitychange", catchUp);
listen();
