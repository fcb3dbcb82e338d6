// Draws a board, and turns taps and keys into a guess.

import { ask } from "../../site/dialog.js";
import { blockTaps, button, find, make, REACTION_MS, redraw, setText } from "../../site/dom.js";
/** @import { RowOut as Row } from "#api" */
/** @import { Variant } from "../pegs.js" */
/** @import { Changes, Store } from "../notepad/notepad.js" */
/** @import { Notes } from "./draft.js" */
/** @import { Author, OnRow } from "./rows.js" */
/** @typedef {{ check(code: string, turn: number): void, notesChanged?(): void, isSpent?(code: string): boolean, notepadStore?: Store }} Source */
/** @typedef {(turn: number | null, place: number | null) => void} OnPick */
import { gettext } from "../../site/language.js";
import { COLOURS, codeInWords, peg } from "../pegs.js";
import { Draft } from "./draft.js";
import { clueArrived, pegPlaced } from "./effects.js";
import { digitOf } from "./keys.js";
import { clueSentences, Rows, rowInWords } from "./rows.js";
import { buttonsFor, showTools } from "./tools.js";

const NOTICE_MS = 4000;
/** On a small phone, any more rows need the room that the beginner's guide takes. */
const ROWS_BESIDE_THE_GUIDE = 10;
const CHECK = "check";

export class BoardView {
  /** Why the row cannot be edited at the moment, or "" if it can. */
  waitingFor = "";
  isCheckDim = false;
  #rowStartedAt = -Infinity;
  /** @type {Row[]} */
  #played = [];
  #isOpen = false;
  #isOver = false;
  #noticeTimer = 0;
  /** The picked colour, for a player whose setting is to pick a colour and then a slot. */
  #held = "";
  #heldIsUnused = false;
  /**
   * The colours and Checks that were entered while the previous row was being saved.
   * @type {string[] | null}
   */
  #typedAhead = null;
  /** @type {OnPick | null} */
  #onPick = null;
  /** The strip that says a beginner's clues in words. It counts their rounds down. */
  #guide;
  #source;
  #tools;
  #rows;

  /**
   * @param {HTMLElement} root with the parts that game.html gives it
   * @param {Variant} variant
   * @param {Source} source
   * @param {HTMLElement} tools
   */
  constructor(root, variant, source, tools) {
    this.root = root;
    this.#guide = root.querySelector("[data-guide]");
    this.#source = source;
    this.#tools = tools;
    this.draft = new Draft(variant);
    this.#rows = this.#newRows();
    this.#show([], false, false);
    new ResizeObserver(() => this.#rows.refit()).observe(this.#part("rows"));
    this.#part("rows").addEventListener("keydown", (event) => this.#pickByKey(event));
    this.#part("undo").onclick = () => this.#takeBack(() => this.draft.undo());
    this.#part("check").onclick = () => this.check();
  }

  /**
   * Shows a different board.
   * @param {Variant} variant
   * @param {Row[]} rows
   * @param {boolean} [isOver]
   * @param {Partial<Notes>} [notes]
   */
  open(variant, rows, isOver = false, notes = {}) {
    if (this.#isOver) blockTaps(this.#part("controls"));
    if (this.#played.length) this.#leaveRound();
    this.#isOpen = true;
    this.draft = new Draft(variant, notes);
    this.#held = this.waitingFor = "";
    this.#typedAhead = null;
    this.#rows = this.#newRows();
    this.#part("announcer").replaceChildren();
    this.notify("");
    this.#show(rows, isOver, false);
    if (rows.length) this.#explain(rows[rows.length - 1]);
  }

  #leaveRound() {
    const guide = this.#guide;
    if (!guide) return;
    const left = Number(guide.getAttribute("data-guide")) - Number(this.#isOver);
    guide.setAttribute("data-guide", `${left}`);
    redraw(guide);
    if (!left) this.#guide = null;
  }

  /** @param {Row} row */
  #explain(row) {
    if (!this.#guide || this.#isOver) return;
    if (this.#played.length >= ROWS_BESIDE_THE_GUIDE) {
      redraw(this.#guide);
      return this.#say(row);
    }
    const lines = clueSentences(row).map(([kind, text]) =>
      make("li", {}, make("i", { class: `marker ${kind}` }), text),
    );
    const title = gettext("What row %(row)s tells you", { row: row.turn });
    redraw(this.#guide, make("strong", {}, title), make("ul", { class: "legend" }, ...lines));
  }

  /**
   * Shows a later state of the same board, and announces its new rows.
   * @param {Row[]} rows
   * @param {boolean} [isOver]
   */
  update(rows, isOver = false) {
    for (const row of this.#show(rows, isOver, true)) {
      this.notify("");
      this.announce(rowInWords(row));
      this.#explain(row);
      clueArrived(row);
    }
  }

  get isPlayable() {
    return !this.#isOver && this.#part("controls").offsetParent !== null;
  }

  /**
   * Blocks editing. With `forRow`, input is queued and applied to the next row.
   * @param {string} reason what to tell a player who tries to edit; "" ends the wait
   * @param {boolean} forRow
   */
  wait(reason, forRow = false) {
    this.waitingFor = reason;
    this.#typedAhead = forRow ? [] : null;
    this.#draw();
  }

  /** Clears the draft once it has been played, and applies any queued input. */
  startNextRow() {
    const typed = this.#typedAhead ?? [];
    this.wait("");
    this.#rowStartedAt = performance.now();
    this.#note(() => this.draft.startNextRow());
    for (const input of this.#isOver ? [] : typed) {
      if (input === CHECK) this.check();
      else this.add(input);
    }
  }

  /**
   * Replaces the draft.
   * @param {string | string[]} code
   */
  fill(code) {
    this.#edit(() => this.draft.copy(code));
  }

  /** @param {Changes} changes Changes to the notepad's marks. */
  mark(changes) {
    this.#note(() => this.draft.mark(changes));
  }

  /** @param {Author[]} authors who played each row */
  showAuthors(authors) {
    this.#rows.showAuthors(authors);
  }

  /**
   * Lets the player choose a played row, or a peg in one. Until then, a tap does not copy the row.
   * @param {OnPick | null} onPick Escape calls it with no turn. Pass null to stop picking.
   */
  pickRow(onPick) {
    this.#onPick = onPick;
  }

  focusLastRow() {
    this.#rows.focusLast();
  }

  /** @param {KeyboardEvent} event */
  #pickByKey(event) {
    if (!this.#onPick) return;
    if (event.key === "Escape") return this.#onPick(null, null);
    const turn = this.#rows.turnOf(event.target);
    const place = Number(digitOf(event));
    const isPlace = place >= 1 && place <= this.draft.variant.pegs;
    if (!turn || !(isPlace || event.key === "Enter")) return;
    event.preventDefault();
    event.stopPropagation();
    this.#onPick(turn, isPlace ? place : null);
  }

  /**
   * Highlights a played row, or a peg in it, with a notice that does not cover it.
   * @param {number} turn
   * @param {number | null} place
   * @param {string} text
   */
  pointAt(turn, place, text) {
    if (!this.#rows.highlight(turn, place)) return;
    this.notify(text);
    this.#part("notice").classList.toggle("high", this.#rows.isLow(turn));
  }

  /** @param {string} text */
  notify(text) {
    const notice = this.#part("notice");
    clearTimeout(this.#noticeTimer);
    setText(notice, ""); // So that a repeat is read out again.
    setText(notice, text);
    notice.classList.toggle("high", this.#rows.activeIsLow);
    if (text) this.#noticeTimer = setTimeout(() => this.notify(""), NOTICE_MS + 30 * text.length);
  }

  /**
   * Says something to screen readers only.
   * @param {string} text
   */
  announce(text) {
    const log = this.#part("announcer");
    log.append(make("p", {}, text));
    if (log.children[20]) log.children[0].remove();
  }

  /**
   * The next thing to tap, to put this colour in the draft's next slot.
   * @param {string} colour
   */
  controlFor(colour) {
    const isInHand = this.#held === colour;
    return isInHand
      ? this.#rows.slots[this.draft.target]
      : find(`[value="${colour}"]`, this.#part("palette"));
  }

  /** Moves the focus to the rows, for when the focused control has been removed. */
  focus() {
    this.#part("rows").focus();
  }

  /** @param {string} name */
  #part(name) {
    return find(`[data-${name}]`, this.root);
  }

  get #picksFirst() {
    return this.root.closest('[data-placing="pick"]') !== null;
  }

  #newRows() {
    return new Rows(this.#part("rows"), this.draft.variant, {
      onSlot: (slot) => this.#tapSlot(slot),
      onRow: (row, tap) => this.#tapRow(row, tap),
    });
  }

  /**
   * A tap on the pegs copies them, and a tap on the clue says it. A key does both.
   * @type {OnRow}
   */
  #tapRow(row, { place, onClue, byKey }) {
    if (this.#onPick) return this.#onPick(row.turn, place);
    const copies = !(onClue || this.#isOver);
    if (copies) this.fill(row.code);
    if (copies && (!byKey || this.waitingFor)) return;
    if (this.#guide && !this.#isOver) this.#explain(row);
    else this.#say(row);
  }

  /** @param {Row} row */
  #say(row) {
    const sentences = clueSentences(row).map(([, text]) => text);
    this.notify(sentences.join(" "));
  }

  /** @param {string} colour */
  #tapColour(colour) {
    if (this.#picksFirst && this.draft.selected === null) {
      // A second tap deselects the colour, unless it has been placed since the first.
      this.#note(() => {
        this.#held = this.#held === colour && this.#heldIsUnused ? "" : colour;
        this.#heldIsUnused = true;
      });
    } else this.add(colour);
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
  add(colour) {
    const { code, pegs, target } = this.draft;
    if (target < 0 && this.#source.isSpent?.(code)) this.fill(pegs.map(() => ""));
    const slot = this.draft.target;
    this.#typedAhead?.push(colour);
    this.#edit(() => this.draft.place(colour, slot));
    if (slot < 0 && !this.waitingFor)
      this.notify(gettext("The row is full. Check it, or tap a peg to change it."));
  }

  remove() {
    this.#takeBack(() => this.draft.remove());
  }

  /** @param {() => void} change */
  #takeBack(change) {
    this.#typedAhead?.pop();
    this.#edit(change);
  }

  /** @param {number} step */
  move(step) {
    this.#edit(() => this.draft.move(step));
    this.#rows.slots[this.draft.target]?.focus();
  }

  /** @param {() => void} change */
  #edit(change) {
    this.notify(this.waitingFor);
    if (this.waitingFor) return;
    const before = [...this.draft.pegs];
    this.#note(change);
    const placed = this.draft.pegs.find((colour, slot) => colour && colour !== before[slot]);
    if (placed) pegPlaced(placed);
    if (String(this.draft.pegs) !== String(before))
      this.announce(codeInWords(this.draft.code) || gettext("Row empty"));
  }

  /** @param {() => void} change */
  #note(change) {
    change();
    this.#draw();
    this.#source.notesChanged?.();
  }

  async check() {
    const { draft } = this;
    const { code, fault } = draft;
    const turn = this.#played.length + 1;
    const typed = this.#typedAhead;
    if (typed?.length && typed.at(-1) !== CHECK) typed.push(CHECK);
    this.notify(
      typed?.length
        ? gettext("Your next row will be checked once this one is saved.")
        : this.waitingFor,
    );
    if (this.waitingFor) return;
    if (fault) {
      // The second half of a double tap finds the next row empty.
      if (!draft.canUndo && performance.now() - this.#rowStartedAt < REACTION_MS) return;
      this.notify(fault);
      this.#rows.shake();
      return;
    }
    const earlier = this.#played.find((row) => row.code === code);
    const question = {
      title: gettext("Play the same row again?"),
      body: gettext("You tried this in row %(row)s, so the clue will be the same.", {
        row: earlier?.turn ?? 0,
      }),
      no: gettext("Change it"),
      yes: gettext("Play it anyway"),
    };
    if (earlier && !(await ask(question))) return;
    if (!this.#isOver && this.draft === draft) this.#source.check(code, turn);
  }

  /**
   * @param {Row[]} rows
   * @param {boolean} isOver
   * @param {boolean} fresh
   */
  #show(rows, isOver, fresh) {
    this.#played = rows;
    this.#isOver = isOver;
    this.root.toggleAttribute("data-over", this.#isOver);
    this.root.toggleAttribute("data-blank", !rows.length);
    const added = this.#rows.show(rows, this.#isOver, fresh);
    this.#draw();
    return added;
  }

  #draw() {
    this.drawControls();
    this.#tools.hidden = this.#isOver;
    showTools(this.#tools, this.draft, (slot) => this.#note(() => this.draft.toggleKept(slot)));
    this.#rows.showDraft(this.draft, Boolean(this.waitingFor));
    this.#rows.reveal();
  }

  /** Call this when marks that the board does not keep itself have changed. */
  drawControls() {
    const { draft, waitingFor } = this;
    this.#part("controls").hidden = this.#isOver;
    this.#part("undo").setAttribute("aria-disabled", String(!!waitingFor || !draft.canUndo));
    const cannotCheck = !!waitingFor || !!draft.fault || this.isCheckDim;
    this.#part("check").setAttribute("aria-disabled", String(cannotCheck));
    const palette = buttonsFor(this.#part("palette"), draft.digits, (value) =>
      button({ value, "aria-keyshortcuts": value }, () => this.#tapColour(value), peg(value)),
    );
    this.#part("palette").dataset.colours = `${palette.length}`;
    const marks = (this.#isOpen && this.#source.notepadStore?.marks()) || draft.marks;
    for (const swatch of palette) {
      const crossed = draft.pegs.every((_, slot) => marks[`${slot + 1}:${swatch.value}`] === "no");
      swatch.classList.toggle("crossed", crossed);
      const colour = COLOURS[swatch.value];
      swatch.setAttribute(
        "aria-label",
        crossed ? gettext("%(colour)s, crossed out", { colour }) : colour,
      );
      if (this.#picksFirst)
        swatch.setAttribute("aria-pressed", String(swatch.value === this.#held));
    }
  }
}
