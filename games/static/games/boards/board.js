// The board that every mode plays on. It takes input and draws; a source supplies the clues.

/** @import { Author, Board, Notes, Source } from "../types" */
import { ask } from "../../site/dialog.js";
import { button, find, holdTaps, make, setText } from "../../site/dom.js";
import { COLOURS, codeInWords, peg } from "../pegs.js";
import { stopwatch } from "../time.js";
import { Draft } from "./draft.js";
import { listenToKeys } from "./keys.js";
import { Rows, rowInWords } from "./rows.js";
import { Tools } from "./tools.js";

const NOTICE_MS = 4000;
const CHECK = "check";

export class BoardView {
  #root = find("[data-board]");
  #notice = find("[data-notice]");
  #noticeTimer = 0;
  #picksFirst = document.documentElement.dataset.placing === "pick";
  /** The colour in hand, for a player who picks first and places after. */
  #held = "";
  #heldIsUnused = false;
  /** Why the row cannot be changed just now, if it cannot. */
  #waitingFor = "";
  /** @type {string[] | null} colours and Checks that came while a row was being saved */
  #typedAhead = null;
  #shownAt = 0;
  #source;
  #palette;
  #tools;
  #rows;

  /**
   * @param {Source} source
   * @param {Board} board gives the view its shape until `open` is called
   */
  constructor(source, board) {
    this.#source = source;
    this.board = board;
    this.draft = new Draft(board.pegs);
    this.#rows = this.#newRows();
    this.#palette = Object.keys(COLOURS).map((colour) =>
      button(
        { value: colour, "aria-keyshortcuts": colour },
        () => this.#tapColour(colour),
        peg(colour),
      ),
    );
    find("[data-palette]").append(...this.#palette);
    find("[data-undo]").addEventListener("click", () => this.#takeBack(() => this.draft.undo()));
    find("[data-check]").addEventListener("click", () => this.#check());
    this.#tools = new Tools({
      onCross: (colour) => this.#note(() => this.draft.toggleCrossed(colour)),
      onKeep: (slot) => this.#note(() => this.draft.toggleKept(slot)),
      onGiveUp: () => this.#giveUp(),
    });
    listenToKeys({
      isPlaying: () => this.#isPlaying && find("[data-controls]").offsetParent !== null,
      add: (colour) => this.#add(colour),
      remove: () => this.#takeBack(() => this.draft.remove()),
      move: (step) => this.#move(step),
      check: () => this.#check(),
    });
    new ResizeObserver(() => this.#rows.reveal()).observe(find("[data-rows]"));
    setInterval(() => this.#showTime(), 1000);
  }

  /**
   * Starts on another round.
   * @param {Board} board
   * @param {Partial<Notes>} [notes]
   */
  open(board, notes) {
    if (!this.#isPlaying) holdTaps(find("[data-controls]"));
    this.board = board;
    this.#shownAt = Date.now();
    this.draft = new Draft(board.pegs, notes);
    this.#held = "";
    this.#waitingFor = "";
    this.#typedAhead = null;
    this.#rows = this.#newRows();
    this.#rows.show(board, false);
    find("[data-announcer]").replaceChildren();
    this.notify("");
    this.#draw();
    find("[data-game]").dataset.ready = "";
  }

  /**
   * Shows a later state of the same round, and says what is new.
   * @param {Board} board
   */
  update(board) {
    this.board = board;
    this.#shownAt = Date.now();
    for (const row of this.#rows.show(board, true)) {
      this.notify("");
      this.announce(rowInWords(row));
    }
    this.#draw();
  }

  /**
   * @param {string} reason what to tell a player who tries to edit; "" ends the wait
   * @param {boolean} forRow whether what they do meanwhile is meant for the next row
   */
  wait(reason, forRow = false) {
    this.#waitingFor = reason;
    this.#typedAhead = forRow ? [] : null;
    this.#draw();
  }

  /** For when the drafted row has been played. */
  startNextRow() {
    const typed = this.#typedAhead ?? [];
    this.wait("");
    this.#note(() => this.draft.startNextRow());
    for (const input of this.#isPlaying ? typed : []) {
      if (input === CHECK) this.#check();
      else this.#add(input);
    }
  }

  /** @param {string} code takes the place of the draft */
  fill(code) {
    this.#edit(() => this.draft.copy(code));
  }

  /** @param {Author[]} authors who played each row */
  showAuthors(authors) {
    this.#rows.showAuthors(authors);
  }

  /** @param {string} text */
  notify(text) {
    clearTimeout(this.#noticeTimer);
    setText(this.#notice, ""); // So that a repeat is read out again.
    setText(this.#notice, text);
    this.#notice.classList.toggle("high", this.#rows.activeIsLow);
    if (text) this.#noticeTimer = setTimeout(() => this.notify(""), NOTICE_MS + 30 * text.length);
  }

  /** @param {string} text for screen readers alone */
  announce(text) {
    const log = find("[data-announcer]");
    log.append(make("p", {}, text));
    if (log.children.length > 20) log.children[0].remove();
  }

  /** For when the control that had the focus is gone. */
  focus() {
    find("[data-rows]").focus();
  }

  get #isPlaying() {
    return this.board.status === "playing";
  }

  #newRows() {
    return new Rows(find("[data-rows]"), this.board.pegs, {
      onSlot: (slot) => this.#tapSlot(slot),
      onCopy: (code) => this.fill(code),
    });
  }

  /** @param {string} colour */
  #tapColour(colour) {
    if (this.#picksFirst && this.draft.selected === null) {
      // A second tap puts it down again, unless it is being picked for another slot.
      this.#held = this.#held === colour && this.#heldIsUnused ? "" : colour;
      this.#heldIsUnused = true;
      this.#draw();
    } else this.#add(colour);
  }

  /** @param {number} slot */
  #tapSlot(slot) {
    this.#heldIsUnused = false;
    this.#edit(() => {
      if (this.#held) this.draft.place(this.#held, slot);
      else this.draft.selected = this.draft.selected === slot ? null : slot;
    });
  }

  /** @param {string} colour */
  #add(colour) {
    const slot = this.draft.target;
    this.#typedAhead?.push(colour);
    this.#edit(() => this.draft.place(colour, slot));
    if (slot < 0 && !this.#waitingFor)
      this.notify("The row is full. Check it, or tap a peg to change it.");
  }

  /** @param {() => void} change */
  #takeBack(change) {
    this.#typedAhead?.pop();
    this.#edit(change);
  }

  /** @param {number} step */
  #move(step) {
    this.#edit(() => this.draft.move(step));
    this.#rows.slots[this.draft.target]?.focus();
  }

  /** @param {() => void} change */
  #edit(change) {
    this.notify(this.#waitingFor);
    if (this.#waitingFor) return;
    const before = String(this.draft.pegs);
    this.#note(change);
    if (String(this.draft.pegs) !== before)
      this.announce(codeInWords(this.draft.code) || "Row empty");
  }

  /** @param {() => void} change */
  #note(change) {
    change();
    this.#draw();
    this.#source.notesChanged?.();
  }

  async #check() {
    const { board, draft } = this;
    const { code, isFull } = draft;
    const typed = this.#typedAhead;
    if (typed?.length && typed.at(-1) !== CHECK) typed.push(CHECK);
    this.notify(
      typed?.length ? "Your next row will be checked once this one is saved." : this.#waitingFor,
    );
    if (this.#waitingFor) return;
    if (!isFull) {
      this.notify(`Fill all ${this.board.pegs} slots first.`);
      this.#rows.nudge();
      return;
    }
    const earlier = this.board.rows.find((row) => row.code === code);
    const question = {
      title: "Play the same row again?",
      body: `You tried this in row ${earlier?.turn}, so the clue will be the same.`,
      no: "Change it",
      yes: "Play it anyway",
    };
    if (earlier && !(await ask(question))) return;
    if (this.#isPlaying && this.draft === draft) this.#source.check(code, board.rows.length + 1);
  }

  async #giveUp() {
    const { draft } = this;
    const body =
      this.board.rows.length || !["unlimited", "practice"].includes(this.board.mode)
        ? "You will see the code, and the round counts as a loss."
        : "You will see the code.";
    const sure = await ask({
      title: "Give up this round?",
      body,
      no: "Keep playing",
      yes: "Give up",
    });
    if (!sure || this.draft !== draft) return; // Another round may have begun behind the dialog.
    if (this.#waitingFor) this.notify(this.#waitingFor);
    else this.#source.giveUp?.();
  }

  #showTime() {
    const { mode, rows, seconds, max_guesses } = this.board;
    // A race has a clock of its own, and building a code is not timed.
    const isTimed = this.#isPlaying && mode !== "race" && max_guesses > 1;
    const since = rows.length ? (Date.now() - this.#shownAt) / 1000 : 0;
    setText(find("[data-elapsed]"), isTimed ? stopwatch(seconds + since) : "");
  }

  #draw() {
    const { board, draft } = this;
    const playing = this.#isPlaying;
    const waiting = Boolean(this.#waitingFor);
    this.#root.toggleAttribute("data-over", !playing);
    if (!playing || board.rows.length > 1) this.#root.dataset.begun = "";
    this.#showTime();
    find("[data-controls]").hidden = !playing;
    find("[data-undo]").setAttribute("aria-disabled", String(waiting || !draft.canUndo));
    find("[data-check]").setAttribute("aria-disabled", String(waiting || !draft.isFull));
    for (const swatch of this.#palette) {
      const crossed = draft.crossed.has(swatch.value);
      swatch.classList.toggle("crossed", crossed);
      swatch.setAttribute("aria-label", COLOURS[swatch.value] + (crossed ? ", crossed out" : ""));
      if (this.#picksFirst)
        swatch.setAttribute("aria-pressed", String(swatch.value === this.#held));
    }
    this.#tools.show(draft, {
      playing,
      canGiveUp: this.#source.canGiveUp?.(board) ?? false,
    });
    this.#rows.showDraft(draft, waiting);
    this.#rows.reveal();
  }
}
