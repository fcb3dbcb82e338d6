// The coach: the codes left, a warning when the draft goes against a clue, and a hint in three
// steps: where to look, what follows, and the guess.

/** @import { BoardNudge, Hint } from "#api" */
/** @import { ServerRound } from "../boards/server-round.js" */
import { api, asApiError } from "../../site/api.js";
import { ask } from "../../site/dialog.js";
import { find, holdTaps, setText } from "../../site/dom.js";
import { gettext, ngettext } from "../../site/language.js";
import { scoreGuess } from "../clues.js";

export class Coach {
  #bar = find("[data-coach]");
  #button = find("[data-ask-coach]");
  /** What has been told, and for which row of which board. */
  /** @type {{ about: string, steps: number, nudge?: BoardNudge, code?: string }} */
  #told = { about: "", steps: 0 };
  #isThinking = false;
  #round;

  /** @param {ServerRound} round */
  constructor(round) {
    this.#round = round;
    round.addEventListener("change", () => this.#show());
    this.#button.addEventListener("click", () =>
      round.board.assisted ? this.#nextStep() : this.#turnOn(),
    );
  }

  #show() {
    const { id, status, assisted, rows, codes_left } = this.#round.board;
    const about = `${id}:${rows.length}`;
    if (this.#told.about !== about) this.#told = { about, steps: 0 };
    this.#bar.hidden = status !== "playing" || !assisted;
    this.#button.setAttribute("aria-disabled", String(this.#isThinking));
    setText(find("span", this.#button), this.#label());
    this.#pointAtRows();
    if (this.#bar.hidden) return;

    const { code, isFull } = this.#round.view.draft;
    const against = rows.find((row) => {
      const clue = scoreGuess(code, row.code);
      return isFull && (clue.exact !== row.exact || clue.misplaced !== row.misplaced);
    });
    const warns = against && code !== this.#told.code;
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
    if (!this.#round.board.assisted) return gettext("Coach");
    return [gettext("Hint"), gettext("More")][this.#told.steps] ?? gettext("Show");
  }

  /** @param {boolean} isAgainstAClue of the draft */
  #advice(isAgainstAClue) {
    const { steps, nudge, code } = this.#told;
    if (this.#isThinking) return gettext("Thinking…");
    if (code !== this.#round.view.draft.code) {
      return (steps === 1 ? nudge?.look : nudge?.follows) ?? "";
    }
    if (isAgainstAClue) return gettext("This row cannot be the code, but it is a sharp test.");
    return this.#round.board.codes_left === 1
      ? gettext("This is the only code that fits every clue.")
      : gettext("This row might be the code, and it is a sharp test too.");
  }

  #pointAtRows() {
    const { steps, nudge } = this.#told;
    const { board, view } = this.#round;
    view.root.querySelectorAll(".played").forEach((row, index) => {
      const isNamed = !this.#bar.hidden && Boolean(nudge?.rows.includes(index + 1));
      row.classList.toggle("pointed-at", isNamed);
      row.querySelectorAll(".cells > *").forEach((cell, slot) => {
        const isOut = nudge?.removes.some(
          ({ place, colour }) => place === slot + 1 && `${colour}` === board.rows[index].code[slot],
        );
        cell.classList.toggle("struck-out", isNamed && steps > 1 && Boolean(isOut));
      });
    });
  }

  async #turnOn() {
    const { mode, rows } = this.#round.board;
    const form = rows.length
      ? gettext("It counts as a zero in your form on the leaderboards.")
      : gettext("It stays off the leaderboards.");
    const cost = gettext("The round becomes assisted: it earns 0 points and sets no best.");
    const sure =
      mode === "retry" || // It counts for nothing as it is.
      (await ask({
        title: gettext("Use the coach for this round?"),
        body: mode === "unlimited" ? `${cost} ${form}` : cost,
        no: gettext("Not now"),
        yes: gettext("Turn it on"),
      }));
    if (!sure) return;
    await this.#round.act({ action: "coach", turn: rows.length + 1 });
    holdTaps(this.#button);
  }

  async #nextStep() {
    const told = this.#told;
    const { view } = this.#round;
    if (this.#isThinking) return;
    if (view.waitingFor) return view.notify(view.waitingFor);
    const drafted = view.draft.code;
    if (told.steps === 0) told.nudge = await this.#ask("nudge");
    if (told.steps >= 2) told.code ??= /** @type {Hint?} */ (await this.#ask("hint"))?.code;
    if (told.steps >= 2 && told.code && told === this.#told) {
      const hasTyped = view.draft.code !== drafted;
      view.fill(told.code);
      if (hasTyped) view.notify(gettext("Here is the hint. Undo brings your own pegs back."));
    } else if (told.nudge) told.steps = Math.min(2, told.steps + 1);
    holdTaps(this.#button); // A double tap must not give away the next step.
    this.#show();
    if (!told.code) view.root.querySelector(".pointed-at")?.scrollIntoView({ block: "nearest" });
  }

  /**
   * Gives nothing if the answer did not come, or is for another row than the one in hand.
   * @param {"nudge" | "hint"} kind
   */
  async #ask(kind) {
    const { board, view } = this.#round;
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

  /** The round has gone on in another tab or on another device. */
  async #catchUp() {
    const board = await api("GET", `/boards/${this.#round.board.id}`).catch(() => null);
    if (board) this.#round.update(board);
  }
}
