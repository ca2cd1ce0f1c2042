// A connection that notices when it has died, and comes back.

/** @import {Message} from "./state.js" */

const PING_MS = 2500;
const PATIENCE_MS = 6500;
const LONGEST_WAIT_MS = 8000;
const SIGNED_OUT = 4401;
const SUSPICIOUS_FAILURES = 4;

/** A refused handshake looks just like a bad network, so ask whether the page is still ours. */
async function reloadIfShutOut() {
  const answer = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (answer?.status === 404) location.reload();
}

export class Socket {
  /** @type {WebSocket | null} */ #socket = null;
  #url;
  #hear;
  #failures = 0;
  #retry = 0;
  #deadline = 0;
  #stopped = false;

  /**
   * @param {string} path
   * @param {(message: Message) => void} hear Also hears `{type: "open"}` and `{type: "close"}`.
   */
  constructor(path, hear) {
    this.#url = new URL(path, location.href.replace(/^http/, "ws"));
    this.#hear = hear;
  }

  start() {
    this.#connect();
    setInterval(() => this.#ping(), PING_MS);
    addEventListener("online", () => this.#connect());
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) return;
      this.#ping();
      this.#connect();
    });
  }

  /** Closes it for good, and says nothing more. */
  stop() {
    this.#stopped = true;
    this.#drop();
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** False if there is no connection to send it on. @param {Message} message */
  send(message) {
    if (this.isOpen) this.#socket?.send(JSON.stringify(message));
    return this.isOpen;
  }

  // The deadline runs from a ping, not from the last frame: a hidden tab's timers are slowed.
  #ping() {
    if (this.send({ type: "ping" })) this.#expectFrame();
  }

  #expectFrame() {
    this.#deadline ||= setTimeout(() => this.#drop(), PATIENCE_MS);
  }

  #stopExpecting() {
    clearTimeout(this.#deadline);
    this.#deadline = 0;
  }

  #connect() {
    if (this.#socket || this.#stopped) return;
    clearTimeout(this.#retry);
    const socket = (this.#socket = new WebSocket(this.#url));
    this.#expectFrame();
    socket.onopen = () => this.#hear({ type: "open" });
    socket.onclose = ({ code }) => (code === SIGNED_OUT ? location.reload() : this.#drop());
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.#stopExpecting();
      if (message.type === "pong") this.#failures = 0;
      this.#hear(message);
    };
  }

  #drop() {
    const socket = this.#socket;
    if (!socket) return;
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    this.#socket = null;
    this.#stopExpecting();
    if (this.#stopped) return;
    // The jitter keeps a restarted server from meeting all its players in the same instant.
    const wait = Math.min(LONGEST_WAIT_MS, 300 * 2 ** this.#failures++) * (1 - Math.random() / 2);
    this.#retry = setTimeout(() => this.#connect(), wait);
    this.#hear({ type: "close" });
    if (this.#failures >= SUSPICIOUS_FAILURES) void reloadIfShutOut();
  }
}
