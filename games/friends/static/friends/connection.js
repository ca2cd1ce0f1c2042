// The socket that shows a player as online. A crowd holds these on every page, so unlike the
// table's it is slow to ping and to come back, and it never reloads the page.

const PING_MS = 30_000;
const FIRST_WAIT_MS = 4000;
const LONGEST_WAIT_MS = 60_000;
const SIGNED_OUT = 4401;

/** @typedef {{type: "challenges", version: number, look: boolean}} Prompt */

/** @param {(prompt: Prompt) => void} hear */
export function stayConnected(hear) {
  /** @type {WebSocket | null} */
  let socket = null;
  let failures = 0;
  let retry = 0;
  let hasAnswered = false;

  function connect() {
    clearTimeout(retry);
    if (socket || !navigator.onLine) return;
    socket = new WebSocket(new URL("/ws/v1/friends", location.href.replace(/^http/, "ws")));
    hasAnswered = true;
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      hasAnswered = true;
      if (message.type !== "challenges") return;
      failures = 0;
      hear(message);
    };
    socket.onclose = ({ code }) => {
      drop();
      const wait = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** failures++);
      if (code !== SIGNED_OUT) retry = setTimeout(connect, wait * (1 - Math.random() / 2));
    };
  }

  function drop() {
    if (socket) socket.onmessage = socket.onclose = null;
    socket?.close();
    socket = null;
  }

  function reconnect() {
    drop();
    connect();
  }

  setInterval(() => {
    if (socket?.readyState !== WebSocket.OPEN) return;
    if (!hasAnswered) return reconnect();
    hasAnswered = false;
    socket.send(JSON.stringify({ type: "ping" }));
  }, PING_MS);
  addEventListener("online", reconnect);
  // A browser may keep the page for its Back button.
  addEventListener("pagehide", drop);
  addEventListener("pageshow", connect);
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  connect();
}
