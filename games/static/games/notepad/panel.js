// The panel under the rows that holds the notepad, whose code is fetched on first use.

/** @import { BoardView } from "../boards/board.js" */
/** @import { Notepad, Store } from "./notepad.js" */
import { make } from "../../site/dom.js";
import { gettext } from "../../site/language.js";
import { recall, remember } from "../../site/storage.js";

export class NotepadPanel {
  isOffered = true;
  /** @type {typeof Notepad | null} */
  #loaded = null;
  /** @type {Notepad | null} */
  #notepad = null;
  #failures = 0;
  #shape = "";
  #root;
  #opener;
  #view;
  /** @type {Store} */
  #store;

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} opener
   * @param {BoardView} view
   * @param {Store} [store] By default, the marks are kept with the board's other notes.
   */
  constructor(root, opener, view, store) {
    this.#root = root;
    this.#opener = opener;
    this.#view = view;
    this.#store = {
      marks: () => store?.marks() ?? view.draft.marks,
      change: (changes) => {
        if (store) store.change(changes);
        else view.mark(changes);
        view.drawControls();
      },
    };
    opener.onclick = () => {
      remember("notepad", this.#isWanted ? null : true);
      this.#toggle();
    };
    if (recall("notepad")) this.#toggle();
  }

  /** Call this when the board or the store's marks have changed. */
  draw() {
    const { variant } = this.#view.draft;
    this.#view.drawControls();
    const shape = `${variant.pegs}x${variant.colours}`;
    // A board of one row is for building a code.
    this.#opener.hidden = variant.max_guesses === 1 || !this.isOffered;
    this.#root.hidden = this.#opener.hidden || !this.#isWanted || !this.#loaded;
    this.#view.root.toggleAttribute("data-noting", !this.#root.hidden);
    if (!this.#loaded) return;
    if (shape !== this.#shape) this.#notepad = new this.#loaded(this.#root, variant, this.#store);
    this.#shape = shape;
    this.#notepad?.draw();
  }

  get #isWanted() {
    return this.#opener.getAttribute("aria-expanded") === "true";
  }

  async #toggle() {
    this.#opener.setAttribute("aria-expanded", String(!this.#isWanted));
    try {
      this.#loaded ??= await this.#load();
    } catch {
      this.#failures += 1;
      this.#opener.setAttribute("aria-expanded", "false");
      this.#view.notify(
        gettext("Could not load the notepad. Check your connection, and try again."),
      );
    }
    this.draw();
  }

  async #load() {
    const { script, styles = "" } = this.#root.dataset;
    const link = document.head.appendChild(make("link", { rel: "stylesheet", href: styles }));
    const [module] = await Promise.all([
      // Browsers cache a failed import, so each retry needs a new URL.
      import(`${script}${this.#failures ? `?${this.#failures}` : ""}`),
      new Promise((onload, onerror) => Object.assign(link, { onload, onerror })),
    ]);
    return module.Notepad;
  }
}
