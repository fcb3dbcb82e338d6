// A stream of snapshots. It uses a WebSocket when it can, and polls while it has none.

/** @import { ApiError } from "../../site/api.js" */
import { api, asApiError, backOff, retryAfterMs } from "../../site/api.js";

/** A server restart drops every socket at once, so reconnections are spread over this long. */
const SPREAD_MS = 4000;

export class Live {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #watchdog = 0;
  #retry = 0;
  #polling = false;
  #heard = false;
  #ended = false;
  #options;

  /**
   * @param {{ name: string, path: string, pollMs: number, silenceMs: number,
   *   onMessage(message: any): void, onConnection?(isConnected: boolean): void, onRefused(error: ApiError): void,
   *   pausesWhenHidden?(): boolean }} options
   *   `path` is the same under /ws and /api
   */
  constructor(options) {
    this.#options = options;
    this.#connect();
    setInterval(
      () => this.#heard || document.hidden || retryAfterMs() || this.poll(),
      options.pollMs,
    );
    const wake = () => {
      if (this.#isPaused) this.#drop();
      if (document.hidden) return;
      this.poll();
      if (!this.#socket) this.#connect();
    };
    addEventListener("online", wake);
    addEventListener("offline", () => this.#drop());
    document.addEventListener("visibilitychange", wake);
  }

  get #isPaused() {
    return document.hidden && Boolean(this.#options.pausesWhenHidden?.());
  }

  /**
   * @param {object} message
   * @returns {boolean} whether there was a socket to send it on
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  async poll() {
    if (this.#polling || this.#ended || this.#isPaused) return;
    const { name, path, onMessage, onConnection, onRefused } = this.#options;
    this.#polling = true;
    try {
      const snapshot = await api("GET", path);
      onConnection?.(true);
      if (!this.#ended) onMessage({ type: name, [name]: snapshot });
    } catch (thrown) {
      const error = asApiError(thrown);
      if (error.isTransient) onConnection?.(this.#heard);
      else if (!this.#ended) {
        this.end();
        onRefused(error);
      }
    } finally {
      this.#polling = false;
    }
  }

  end() {
    this.#ended = true;
    this.#drop();
  }

  #connect() {
    clearTimeout(this.#retry);
    if (this.#ended || this.#isPaused) return;
    const address = `${location.origin.replace("http", "ws")}/ws${this.#options.path}`;
    try {
      this.#socket = new WebSocket(address);
    } catch {
      return; // A browser that forbids the socket throws, and polling carries on.
    }
    this.#socket.onclose = () => this.#drop();
    this.#socket.onmessage = ({ data }) => {
      this.#heard = true;
      this.#failures = 0;
      this.#expectHeartbeat();
      this.#options.onConnection?.(true);
      this.#options.onMessage(JSON.parse(data));
    };
    this.#expectHeartbeat();
  }

  /** A phone that loses its signal gets no close event, only silence. */
  #expectHeartbeat() {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#drop(), this.#options.silenceMs);
  }

  #drop() {
    if (!this.#socket) return;
    clearTimeout(this.#watchdog);
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
    this.#failures += 1;
    const pause = backOff(this.#failures) + (this.#failures > 1 ? Math.random() * SPREAD_MS : 0);
    this.#retry = setTimeout(() => this.#connect(), pause);
    if (this.#heard) this.poll();
    this.#heard = false;
  }
}
