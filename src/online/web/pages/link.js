// A page's link to its race: a WebSocket when the network allows one, and polling whenever it does not.

import { Refusal, call } from "./api.js";
import { write } from "./page.js";

/** @import {View} from "./views.js" */

const POLL_MS = 1200;
const CHECK_MS = 250;
/** A socket that has been quiet for this long is pinged. */
const QUIET_MS = 2000;
/** After this long without an answer the page says so, and polls. With the two above, that is under 5 seconds. */
const DOUBT_MS = 2000;
/** After this long without an answer a socket is given up. */
const PATIENCE_MS = 8000;

export class Link {
  /** @type {WebSocket | null} */
  socket = null;
  /** The socket has delivered a view. */
  isLive = false;
  isClosed = false;
  isPolling = false;
  heardAt = 0;
  /** When the socket was asked something that it has yet to answer. @type {number | null} */
  socketAskedAt = null;
  /** The same for the server, by any road. @type {number | null} */
  askedAt = null;
  pollAt = performance.now() + 500;
  retryMs = 1000;
  /** Requests and pushes are numbered, so that a slow answer never replaces a newer view. */
  issued = 0;
  shown = 0;
  checker = setInterval(() => this.check(), CHECK_MS);
  wake = () => document.hidden || this.catchUp();

  /**
   * @param {string} code
   * @param {string | null} secret A token, the organizer's key, or null for the projector.
   * @param {(view: View) => void} onView
   * @param {(refusal: Refusal) => void} onRefusal The link goes on trying until it is closed.
   */
  constructor(code, secret, onView, onRefusal) {
    this.path = `races/${encodeURIComponent(code)}`;
    this.secret = secret;
    this.onView = onView;
    this.onRefusal = onRefusal;
    document.addEventListener("visibilitychange", this.wake);
    for (const event of ["online", "pageshow"]) addEventListener(event, this.wake);
    this.connect();
  }

  close() {
    this.isClosed = true;
    clearInterval(this.checker);
    document.removeEventListener("visibilitychange", this.wake);
    for (const event of ["online", "pageshow"]) removeEventListener(event, this.wake);
    this.drop(this.socket);
    showOffline(false);
  }

  /** Fetches the view now, whatever the socket is doing. @returns {Promise<void>} */
  refresh() {
    return this.fetchView(this.secret ? this.path : `${this.path}/screen`);
  }

  /** Sends a choice. Its answer comes as a view. @param {object} choice */
  choose(choice) {
    if (this.trustsSocket()) this.send(choice);
    else void this.fetchView(`${this.path}/choices`, choice);
  }

  /** A phone that wakes up may hold a socket that died in its sleep. */
  catchUp() {
    if (this.askedAt !== null) this.askedAt = performance.now();
    if (this.isLive) this.send({ ping: true });
    void this.refresh();
  }

  check() {
    const now = performance.now();
    const isQuiet = this.isLive && this.socketAskedAt === null && now - this.heardAt > QUIET_MS;
    if (isQuiet && !document.hidden) this.send({ ping: true });
    if (now - (this.socketAskedAt ?? now) > PATIENCE_MS) this.drop(this.socket);
    if (now - (this.askedAt ?? now) > DOUBT_MS) showOffline(true);
    if (!this.trustsSocket() && !this.isPolling && now >= this.pollAt) void this.poll();
  }

  /** @returns {boolean} */
  trustsSocket() {
    const now = performance.now();
    return this.isLive && now - (this.socketAskedAt ?? now) <= DOUBT_MS;
  }

  async poll() {
    this.isPolling = true;
    await this.refresh().finally(() => (this.isPolling = false));
    this.pollAt = performance.now() + POLL_MS * (0.7 + Math.random() * 0.4);
  }

  connect() {
    if (this.isClosed) return;
    try {
      const socket = new WebSocket(new URL(`api/${this.path}/live`, document.baseURI).href.replace(/^http/, "ws"));
      this.socket = socket;
      this.socketAskedAt = performance.now();
      socket.addEventListener("open", () => socket.send(JSON.stringify({ token: this.secret })));
      socket.addEventListener("close", () => this.drop(socket));
      socket.addEventListener("message", (event) => socket === this.socket && this.receive(JSON.parse(event.data)));
    } catch {
      // This browser allows no WebSocket at all. Polling carries on.
    }
  }

  /** @param {object} message */
  send(message) {
    this.socket?.send(JSON.stringify(message));
    this.socketAskedAt ??= performance.now();
    this.askedAt ??= performance.now();
  }

  /** @param {View | {pong: true} | {error: string, kind: string}} message */
  receive(message) {
    this.socketAskedAt = null;
    this.heardAt = performance.now();
    this.answered();
    if ("pong" in message) return;
    if ("error" in message) return message.kind === "crowded" ? undefined : this.onRefusal(new Refusal(message));
    this.isLive = true;
    this.retryMs = 1000;
    this.show(message, ++this.issued);
  }

  /** @param {WebSocket | null} socket */
  drop(socket) {
    if (!socket || socket !== this.socket) return;
    this.socket = null;
    this.socketAskedAt = null;
    this.isLive = false;
    socket.close();
    // The random part keeps a whole hall from knocking at the same instant.
    setTimeout(() => this.connect(), this.retryMs * (0.5 + Math.random()));
    this.retryMs = Math.min(this.retryMs * 2, 20000);
  }

  /** @param {string} path @param {object} [body] */
  async fetchView(path, body) {
    const number = ++this.issued;
    this.askedAt ??= performance.now();
    const answer = await call(path, { secret: this.secret, body }).catch((/** @type {Refusal} */ refusal) => refusal);
    if (this.isClosed) return;
    if (answer.kind === "unreachable") return showOffline(number > this.shown && !this.trustsSocket());
    this.answered();
    // What a stalled socket still holds is older than this answer.
    if (this.isLive && !this.trustsSocket()) this.drop(this.socket);
    if (!(answer instanceof Refusal)) this.show(answer, number);
    else if (number > this.shown) this.onRefusal(answer);
  }

  answered() {
    this.askedAt = null;
    showOffline(false);
  }

  /** @param {View} view @param {number} number */
  show(view, number) {
    if (number < this.shown) return;
    this.shown = number;
    this.onView(view);
  }
}

/** @param {boolean} isOffline */
function showOffline(isOffline) {
  write("offline", isOffline ? "No connection. Reconnecting…" : "");
}
