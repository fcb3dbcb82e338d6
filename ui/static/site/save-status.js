// The status line that says whether the server has saved what the page shows.

import { csrfToken, retry } from "./api.js";
import { find, setText } from "./dom.js";
import { gettext } from "./language.js";
import { remember, viewer } from "./storage.js";

const LABELS = {
  saved: viewer === "guest" ? gettext("Saved for this device") : gettext("Saved to your account"),
  saving: gettext("Saving"),
  unsaved: gettext("Not saved, retrying"),
  unloaded: gettext("Could not load"),
  cookieless: gettext("Not saved: cookies are off"),
};

/**
 * Saves a game that is kept only in the browser, and shows whether that worked.
 * @param {string} name
 * @param {unknown} game
 */
export function keepOnDevice(name, game) {
  const isKept = remember(name, game);
  const status = find("[data-save-status]");
  status.dataset.state = isKept ? "saved" : "unsaved";
  setText(
    find("span", status),
    isKept ? gettext("Saved for this device") : gettext("Not saved: storage is off"),
  );
}

export class SaveStatus {
  #element = find("[data-save-status]");
  #retry = find("button", this.#element);
  #saving = 0;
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
      return await this.#attempt(request, "unsaved");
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
    /** @type {keyof typeof LABELS} */
    let state = troubles.at(0) ?? (csrfToken() ? "saved" : "cookieless");
    if (this.#saving) state = troubles.includes("unsaved") ? "unsaved" : "saving";
    this.#element.dataset.state = state;
    setText(find("span", this.#element), LABELS[state]);
    this.#retry.hidden = state !== "unsaved" && state !== "unloaded";
  }
}
