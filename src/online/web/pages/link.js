// A page's link to its race: a WebSocket when the network allows one, and polling whenever it does not.

/**
 * @typedef {{rank: number, name: string, position: number, damage: number}} Leader
 * @typedef {{choice: string, steps: number, lost: number}} Move
 * @typedef {Leader & {die: number | null, asked: boolean, wrecked: boolean, won: boolean,
 *   steps_lost: number, move: Move | null}} Me
 * @typedef {{drivers: number, steps: number[], steps_lost: number}} Group
 * @typedef {{half_time: number, heavy: Group | null, light: Group | null}} Debrief
 * @typedef {{code: string, join_url: string | null, locked: boolean, chosen: number, waiting: number,
 *   waiting_for?: string[], newest: string[], crowd: {position: number, damage: number, cars: number}[],
 *   debrief: Debrief | null}} Hall
 * @typedef {{reason: string, winners: string[], winner_count: number, prize: string | null}} Result
 * @typedef {{round: number, track: number, tick: number, phase: "lobby" | "open" | "closed" | "over",
 *   order: string, closes_in: number | null, players: number, top: Leader[], result: Result | null,
 *   me: Me, hall: Hall}} View A phone's view has `me`, and the other two have `hall`.
 */

const POLL_MS = 1200;
const HEARTBEAT_MS = 20000;
const PATIENCE_MS = 8000;

/** A refusal from the server. Its status is 0 if the server could not be reached. */
export class Refusal extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }

  /** The key, the seat or the race is no more, so trying again is pointless. */
  get isFinal() {
    return [401, 404, 410].includes(this.status);
  }
}

/**
 * @param {string} path Under `api/`.
 * @param {{secret?: string | null, body?: object, method?: string}} [request] With a body, it is a POST.
 * @returns {Promise<Response>}
 */
export async function call(path, { secret, body, method = body ? "POST" : "GET" } = {}) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const headers = new Headers(secret ? { Authorization: `Bearer ${secret}` } : {});
  const options = { method, headers, body: body && JSON.stringify(body), signal: giveUp.signal };
  const response = await fetch(`api/${path}`, options).catch(() => null);
  if (response?.ok) return response;
  // An error page from a proxy or a Wi-Fi portal says nothing about the seat.
  const refusal = await response?.json().catch(() => null);
  throw refusal?.error ? new Refusal(refusal.error, refusal.status) : new Refusal("The server cannot be reached", 0);
}

export class Link {
  /** @type {WebSocket | null} */
  socket = null;
  /** The socket has delivered a view, so there is no need to poll. */
  isLive = false;
  isClosed = false;
  /** Counts the views shown, so that a slow answer never replaces a newer view. */
  shown = 0;
  retryMs = 1000;
  watchdog = 0;

  /**
   * @param {string} code
   * @param {string | null} secret A token, the organizer's key, or null for the projector.
   * @param {(view: View) => void} onView
   * @param {(refusal: Refusal) => void} onRefusal After a final one, the link is closed.
   */
  constructor(code, secret, onView, onRefusal) {
    this.path = `races/${encodeURIComponent(code)}`;
    this.secret = secret;
    this.onView = onView;
    this.onRefusal = onRefusal;
    this.heartbeat = setInterval(() => this.greet(), HEARTBEAT_MS);
    // A phone that wakes up may hold a socket that died in its sleep.
    document.addEventListener("visibilitychange", () => this.greet());
    addEventListener("online", () => this.greet());
    this.connect();
    setTimeout(() => this.poll(), 500);
  }

  close() {
    this.isClosed = true;
    clearInterval(this.heartbeat);
    this.drop(this.socket);
    showOffline(false);
  }

  /** Sends a choice. Its answer comes as a view. @param {{round: number, tick: number, choice: string}} choice */
  choose(choice) {
    if (this.isLive) this.send(choice);
    else this.fetchView(`${this.path}/choices`, choice);
  }

  connect() {
    if (this.isClosed) return;
    try {
      const socket = new WebSocket(new URL(`api/${this.path}/live`, location.href).href.replace(/^http/, "ws"));
      this.socket = socket;
      this.expectAnswer();
      socket.addEventListener("open", () => this.greet());
      socket.addEventListener("close", () => this.drop(socket));
      socket.addEventListener("message", (event) => socket === this.socket && this.receive(JSON.parse(event.data)));
    } catch {
      // This browser allows no WebSocket at all. Polling carries on.
    }
  }

  greet() {
    if (this.socket?.readyState === 1) this.send({ token: this.secret });
  }

  /** @param {object} message */
  send(message) {
    this.socket?.send(JSON.stringify(message));
    this.expectAnswer();
  }

  expectAnswer() {
    const socket = this.socket;
    this.watchdog ||= setTimeout(() => this.drop(socket), PATIENCE_MS);
  }

  /** @param {View | {error: string, status: number}} message */
  receive(message) {
    clearTimeout(this.watchdog);
    this.watchdog = 0;
    if ("error" in message) return this.refuse(new Refusal(message.error, message.status));
    this.isLive = true;
    this.retryMs = 1000;
    this.show(message);
  }

  /** @param {WebSocket | null} socket */
  drop(socket) {
    if (!socket || socket !== this.socket) return;
    clearTimeout(this.watchdog);
    Object.assign(this, { socket: null, isLive: false, watchdog: 0 });
    socket.close();
    // The random part keeps a whole hall from knocking at the same instant.
    setTimeout(() => this.connect(), this.retryMs * (0.5 + Math.random()));
    this.retryMs = Math.min(this.retryMs * 2, 20000);
  }

  async poll() {
    if (this.isClosed) return;
    if (!this.isLive) await this.fetchView(this.secret ? this.path : `${this.path}/screen`);
    setTimeout(() => this.poll(), POLL_MS * (0.75 + Math.random() / 2));
  }

  /** @param {string} path @param {object} [body] */
  async fetchView(path, body) {
    const shown = this.shown;
    try {
      const view = await (await call(path, { secret: this.secret, body })).json();
      if (shown === this.shown && !this.isLive) this.show(view);
    } catch (error) {
      if (error instanceof Refusal && error.status) this.refuse(error);
      else showOffline(!this.isLive && !this.isClosed);
    }
  }

  /** @param {View} view */
  show(view) {
    if (this.isClosed) return;
    this.shown += 1;
    showOffline(false);
    this.onView(view);
  }

  /** @param {Refusal} refusal */
  refuse(refusal) {
    if (this.isClosed) return;
    if (refusal.isFinal) this.close();
    this.onRefusal(refusal);
  }
}

/** @param {boolean} isOffline */
function showOffline(isOffline) {
  const banner = document.getElementById("offline");
  if (banner) banner.textContent = isOffline ? "Reconnecting… The race is saved." : "";
}
