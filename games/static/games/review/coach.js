// The coach: the codes left, a warning when the draft goes against a clue, and a hint in three
// steps: where to look, what follows, and the guess.

/** @import { BoardNudge, Hint } from "#api" */
/** @import { ServerGame } from "../boards/server-game.js" */
import { api, asApiError } from "../../site/api.js";
import { ask } from "../../site/dialog.js";
import { blockTaps, find, setText } from "../../site/dom.js";
import { gettext, ngettext } from "../../site/language.js";
import { scoreGuess } from "../clues.js";

export class Coach {
  #bar = find("[data-coach]");
  #button = find("[data-ask-coach]");
  /** How much of the hint has been given, and for which row of which board. */
  /** @type {{ about: string, steps: number, reasoning?: BoardNudge, code?: string }} */
  #hint = { about: "", steps: 0 };
  #isThinking = false;
  #game;

  /** @param {ServerGame} game */
  constructor(game) {
    this.#game = game;
    game.addEventListener("change", () => this.#show());
    this.#button.addEventListener("click", () =>
      game.board.assisted ? this.#nextStep() : this.#turnOn(),
    );
  }

  #show() {
    const { id, status, assisted, rows, codes_left } = this.#game.board;
    const about = `${id}:${rows.length}`;
    if (this.#hint.about !== about) this.#hint = { about, steps: 0 };
    this.#bar.hidden = status !== "playing" || !assisted;
    this.#button.setAttribute("aria-disabled", String(this.#isThinking));
    setText(find("span", this.#button), this.#label());
    this.#pointAtRows();
    if (this.#bar.hidden) return;

    const { code, isFull } = this.#game.view.draft;
    const against = rows.find((row) => {
      const clue = scoreGuess(code, row.code);
      return isFull && (clue.exact !== row.exact || clue.misplaced !== row.misplaced);
    });
    const warns = against && code !== this.#hint.code;
    this.#bar.classList.toggle("warning", Boolean(warns));
    setText(
      find("[data-count]", this.#bar),
      warns
        ? gettext("This contradicts row %(row)s", { row: against.turn })
        : ngettext("%(count)s code left", "%(count)s codes left", codes_left ?? 0),
    );
    setText(find("[data-advice]", this.#bar), this.#advice(Boolean(against)));
  }

  #label() {
    if (!this.#game.board.assisted) return gettext("Coach");
    return [gettext("Hint"), gettext("More")][this.#hint.steps] ?? gettext("Show");
  }

  /** @param {boolean} isAgainstAClue */
  #advice(isAgainstAClue) {
    const { steps, reasoning, code } = this.#hint;
    if (this.#isThinking) return gettext("Thinking…");
    if (code !== this.#game.view.draft.code) {
      return (steps === 1 ? reasoning?.look : reasoning?.follows) ?? "";
    }
    if (isAgainstAClue) return gettext("This row cannot be the code, but it is a sharp test.");
    return this.#game.board.codes_left === 1
      ? gettext("This is the only code that fits every clue.")
      : gettext("This row might be the code, and it is a sharp test too.");
  }

  #pointAtRows() {
    const { steps, reasoning } = this.#hint;
    const { board, view } = this.#game;
    view.root.querySelectorAll(".played").forEach((row, index) => {
      const isNamed = !this.#bar.hidden && Boolean(reasoning?.rows.includes(index + 1));
      row.classList.toggle("pointed-at", isNamed);
      row.querySelectorAll(".cells > *").forEach((cell, slot) => {
        const isOut = reasoning?.removes.some(
          ({ place, colour }) => place === slot + 1 && `${colour}` === board.rows[index].code[slot],
        );
        cell.classList.toggle("struck-out", isNamed && steps > 1 && Boolean(isOut));
      });
    });
  }

  async #turnOn() {
    const { mode, rows } = this.#game.board;
    const form = rows.length
      ? gettext("It counts as a zero in your form on the leaderboards.")
      : gettext("It stays off the leaderboards.");
    const cost = gettext("The round becomes assisted: it earns 0 points and sets no record.");
    const sure =
      // A retry earns no points anyway, so there is nothing to confirm.
      mode === "retry" ||
      (await ask({
        title: gettext("Use the coach for this round?"),
        body: mode === "unlimited" ? `${cost} ${form}` : cost,
        no: gettext("Not now"),
        yes: gettext("Turn it on"),
      }));
    if (!sure) return;
    await this.#game.act({ action: "coach", turn: rows.length + 1 });
    blockTaps(this.#button);
  }

  async #nextStep() {
    const hint = this.#hint;
    const { view } = this.#game;
    if (this.#isThinking) return;
    if (view.waitingFor) return view.notify(view.waitingFor);
    const drafted = view.draft.code;
    if (hint.steps === 0) hint.reasoning = await this.#ask("nudge");
    if (hint.steps >= 2) hint.code ??= /** @type {Hint?} */ (await this.#ask("hint"))?.code;
    if (hint.steps >= 2 && hint.code && hint === this.#hint) {
      const hasTyped = view.draft.code !== drafted;
      view.fill(hint.code);
      if (hasTyped) view.notify(gettext("Here is the hint. Undo brings your own pegs back."));
    } else if (hint.reasoning) hint.steps = Math.min(2, hint.steps + 1);
    blockTaps(this.#button); // A double tap must not give away the next step.
    this.#show();
    if (!hint.code) view.root.querySelector(".pointed-at")?.scrollIntoView({ block: "nearest" });
  }

  /**
   * Returns nothing if the request fails or the answer is for a different row. The API calls the
   * reasoning behind a hint a "nudge".
   * @param {"nudge" | "hint"} kind
   */
  async #ask(kind) {
    const { board, view } = this.#game;
    this.#isThinking = true;
    this.#show();
    try {
      const answer = await api("POST", `/boards/${board.id}/${kind}`);
      if (answer.turn === board.rows.length + 1) return answer;
      if (answer.turn) await this.#catchUp();
      else view.notify(answer.message);
    } catch (error) {
      if (asApiError(error).status === 409) await this.#catchUp();
      view.notify(asApiError(error).message);
    } finally {
      this.#isThinking = false;
    }
  }

  /** Fetches the board after it has moved on in another tab or on another device. */
  async #catchUp() {
    const board = await api("GET", `/boards/${this.#game.board.id}`).catch(() => null);
    if (board) this.#game.update(board);
  }
}
