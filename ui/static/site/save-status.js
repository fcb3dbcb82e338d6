// The status line that says whether the server has saved what the page shows.

import { csrfToken, retry } from "./api.js";
import { find, setText } from "./dom.js";
import { gettext } from "./language.js";
import { remember } from "./storage.js";

const LABELS = {
  idle: "",
  saved: gettext("Saved"),
  saving: gettext("Saving"),
  unsaved: gettext("Not saved yet"),
  unloaded: gettext("Could not load"),
  cookieless: gettext("Not saved: cookies are off"),
};

/**
 * Saves a game that is kept only in the browser, and shows whether that worked.
 * @param {string} name
 * @param {unknown} game
 * @param {boolean} hasBegun Before the first move, only a failure is shown.
 */
export function keepOnDevice(name, game, hasBegun) {
  const isKept = remember(name, game);
  const status = find("[data-save-status]");
  const kept = hasBegun ? "saved" : "idle";
  status.dataset.state = isKept ? kept : "unsaved";
  setText(find("span", status), isKept ? LABELS[kept] : gettext("Not saved: storage is off"));
}

export class SaveStatus {
  #element = find("[data-save-status]");
  #retry = find("button", this.#element);
  #saving = 0;
  #hasSaved = false;
  /**
   * The requests that are failing, keyed by the function that retries each at once.
   * @type {Map<() => void, "unsaved" | "unloaded">}
   */
  #failing = new Map();

  constructor() {
    const retryNow = () => {
      for (const wake of this.#failing.keys()) wake();
    };
    this.#retry.addEventListener("click", retryNow);
    addEventListener("online", retryNow);
    this.#draw();
  }

  /**
   * @template T
   * @param {() => Promise<T>} request must be safe to repeat
   */
  async save(request) {
    this.#saving += 1;
    this.#draw();
    try {
      this.#hasSaved = false;
      const answer = await this.#attempt(request, "unsaved");
      this.#hasSaved = true;
      return answer;
    } finally {
      this.#saving -= 1;
      this.#draw();
    }
  }

  /**
   * @template T
   * @param {() => Promise<T>} request
   */
  load(request) {
    return this.#attempt(request, "unloaded");
  }

  /**
   * @template T
   * @param {() => Promise<T>} request
   * @param {"unsaved" | "unloaded"} trouble
   */
  async #attempt(request, trouble) {
    let endPause = () => {};
    const wake = () => endPause();
    try {
      return await retry(request, (retryNow) => {
        endPause = retryNow;
        this.#failing.set(wake, trouble);
        this.#draw();
      });
    } finally {
      this.#failing.delete(wake);
      this.#draw();
    }
  }

  #draw() {
    const troubles = [...this.#failing.values()];
    const atRest = this.#hasSaved ? "saved" : "idle";
    /** @type {keyof typeof LABELS} */
    let state = troubles.at(0) ?? (csrfToken() ? atRest : "cookieless");
    if (this.#saving) state = troubles.includes("unsaved") ? "unsaved" : "saving";
    this.#element.dataset.state = state;
    setText(find("span", this.#element), LABELS[state]);
    this.#retry.hidden = state !== "unsaved" && state !== "unloaded";
  }
}
