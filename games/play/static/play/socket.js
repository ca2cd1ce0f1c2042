// A connection that notices when it has died, and comes back.

import { _, language } from "../web/language.js";

/** @import {ClientMessage, ServerMessage, SocketEvent} from "./messages.js" */

// How often it pings, and its first and longest waits before it connects again. A socket that
// somebody is watching is back well inside the ten seconds for which clocks wait after an outage.
const EAGER = { pingMs: 2500, firstWaitMs: 300, longestWaitMs: 3000 };
const IDLE = { pingMs: 30_000, firstWaitMs: 4000, longestWaitMs: 60_000 };
const PATIENCE_MS = 6500;
const WAIT_WHEN_REFUSED_MS = 15_000;
const SLEEP_CHECK_MS = 500;
const SIGNED_OUT = 4401;
const SUSPICIOUS_FAILURES = 2;
const BLOCKED = _(
  "The site answers, but its live connection (a websocket) is being blocked on the way, most likely by a proxy. Try another network, or tell whoever runs the site.",
);

/** How long the device has slept, give or take a constant: only Date.now() runs on meanwhile. */
const timeAsleep = () => Date.now() - performance.now();

/** web/forms.js does it, once no form or link is under way. */
const reload = () => void dispatchEvent(new Event("stale"));

export class Socket {
  /** @type {WebSocket | null} */ #socket = null;
  #url;
  #hear;
  #pace;
  #failures = 0;
  #retry = 0;
  #deadline = 0;
  #stopped = true;
  #timeAsleep = timeAsleep();
  #pageAnswered = false;
  #isBlocked = false;

  /**
   * An `idle` one only waits for news in the background, and never reloads its page.
   * @param {string} path @param {(event: SocketEvent) => void} hear
   */
  constructor(path, hear, { idle = false } = {}) {
    this.#pace = idle ? IDLE : EAGER;
    this.#url = new URL(path, location.href.replace(/^http/, "ws"));
    if (language !== "en") this.#url.searchParams.set("language", language);
    this.#hear = hear;
    setInterval(() => this.#ping(), this.#pace.pingMs);
    setInterval(() => this.#noticeSleep(), SLEEP_CHECK_MS);
    addEventListener("online", () => this.#connect());
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) return;
      this.#ping();
      this.#connect();
    });
  }

  start() {
    this.#stopped = false;
    this.#connect();
  }

  /** Closes it, and says nothing more until it is started again. */
  stop() {
    this.#stopped = true;
    this.#drop();
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** False if there is no connection to send it on. @param {ClientMessage} message */
  send(message) {
    if (this.isOpen) this.#socket?.send(JSON.stringify(message));
    return this.isOpen;
  }

  // The deadline runs from a ping, not from the last frame: a hidden tab's timers are slowed.
  #ping() {
    if (this.send({ type: "ping" })) this.#expectFrame();
  }

  // Every page learns the server's time afresh on connecting.
  #noticeSleep() {
    const before = this.#timeAsleep;
    this.#timeAsleep = timeAsleep();
    if (this.#timeAsleep - before < 1000) return;
    this.#drop();
    this.#connect();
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
    let hasOpened = false;
    socket.onopen = () => {
      hasOpened = true;
      this.#pageAnswered = this.#isBlocked = false;
      this.#hear({ type: "open" });
    };
    socket.onclose = ({ code }) => {
      if (code === SIGNED_OUT) this.stop();
      else this.#drop();
      if (this.#pace === IDLE) return;
      if (code === SIGNED_OUT) reload();
      else if (!hasOpened && this.#failures >= SUSPICIOUS_FAILURES) void this.#explainRefusal();
    };
    socket.onmessage = ({ data }) => {
      /** @type {ServerMessage} */
      const message = JSON.parse(data);
      if (message.type === "refused") return this.#drop(message.detail);
      this.#stopExpecting();
      if (message.type === "pong") this.#failures = 0;
      this.#hear(message);
    };
  }

  /** @param {string} [refusal] The limit that the server says this socket is over. */
  #drop(refusal) {
    const socket = this.#socket;
    if (!socket) return;
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    this.#socket = null;
    this.#stopExpecting();
    if (this.#stopped) return;
    const { firstWaitMs, longestWaitMs } = this.#pace;
    const backoff = Math.min(longestWaitMs, firstWaitMs * 2 ** this.#failures++);
    // The jitter keeps a restarted server from meeting all its players in the same instant.
    const wait = (refusal ? WAIT_WHEN_REFUSED_MS : backoff) * (1 - Math.random() / 2);
    this.#retry = setTimeout(() => this.#connect(), wait);
    this.#hear({ type: "close", detail: refusal ?? (this.#isBlocked ? BLOCKED : undefined) });
  }

  /** A refused handshake looks just like a bad network, so ask for the page itself. */
  async #explainRefusal() {
    const answer = await fetch(location.href, { method: "HEAD" }).catch(() => null);
    if (answer?.status === 404) return reload();
    if (this.isOpen) return;
    // The site answered both before and after this handshake, so it was not merely restarting.
    this.#isBlocked = Boolean(answer?.ok) && this.#pageAnswered;
    if (this.#isBlocked) this.#hear({ type: "close", detail: BLOCKED });
    this.#pageAnswered = Boolean(answer?.ok);
  }
}
