// The coach: the codes left, a warning when the draft goes against a clue, and hints.

/** @import { ServerRound } from "../boards/server-round.js" */
import { api, asApiError } from "../../site/api.js";
import { ask, closeDialogAround } from "../../site/dialog.js";
import { find, setText } from "../../site/dom.js";
import { scoreGuess } from "../clues.js";

export class Coach {
  #bar = find("[data-coach]");
  #offer = find("[data-coach-offer]");
  #hint = find("[data-hint]");
  /** The code last hinted, and for which row. */
  #hinted = "";
  #round;

  /** @param {ServerRound} round */
  constructor(round) {
    this.#round = round;
    round.addEventListener("change", () => this.#show());
    this.#offer.addEventListener("click", () => this.#turnOn());
    this.#hint.addEventListener("click", () => this.#askForHint());
  }

  #show() {
    const { status, assisted, rows, codes_left } = this.#round.board;
    this.#offer.hidden = status !== "playing" || Boolean(assisted);
    this.#bar.hidden = status !== "playing" || !assisted;
    if (this.#bar.hidden) return;

    const { code, isFull } = this.#round.view.draft;
    const against = rows.find((row) => {
      const clue = scoreGuess(code, row.code);
      return isFull && (clue.exact !== row.exact || clue.misplaced !== row.misplaced);
    });
    const isHint = this.#hinted === `${rows.length + 1}:${code}`;
    let text =
      codes_left === 1 ? "1 code left" : `${codes_left?.toLocaleString("en-GB")} codes left`;
    if (against && isHint) text += ". This row tests them best.";
    else if (against) text = `This contradicts row ${against.turn}`;
    this.#bar.classList.toggle("warning", Boolean(against) && !isHint);
    setText(find("p", this.#bar), text);
  }

  async #turnOn() {
    closeDialogAround(this.#offer);
    const { mode, rows } = this.#round.board;
    const form = rows.length
      ? "It counts as a zero in your form on the leaderboards."
      : "It stays off the leaderboards.";
    const sure = await ask({
      title: "Use the coach for this round?",
      body: `The round becomes assisted: it earns 0 points and sets no best. ${mode === "unlimited" ? form : ""}`,
      no: "Not now",
      yes: "Turn it on",
    });
    if (!sure) return;
    await this.#round.act({ action: "coach", turn: rows.length + 1 });
    this.#round.view.focus();
  }

  /** The round has gone on in another tab or on another device. */
  async #catchUp() {
    const board = await api("GET", `/boards/${this.#round.board.id}`).catch(() => null);
    if (board) this.#round.update(board);
  }

  async #askForHint() {
    if (this.#hint.hasAttribute("aria-disabled")) return;
    const { board, view } = this.#round;
    const drafted = view.draft.code;
    this.#hint.setAttribute("aria-disabled", "true");
    setText(this.#hint, "Thinking…");
    try {
      const { code, turn, message } = await api("POST", `/boards/${board.id}/hint`);
      if (code && turn !== board.rows.length + 1) await this.#catchUp();
      const now = this.#round.board;
      if (!code) view.notify(message);
      else if (now.id === board.id && now.rows.length + 1 === turn) {
        this.#hinted = `${turn}:${code}`;
        const hasTyped = view.draft.code !== drafted;
        view.fill(code);
        if (hasTyped) view.notify("Here is the hint. Undo brings your own pegs back.");
      }
    } catch (error) {
      if (asApiError(error).status === 409) await this.#catchUp();
      view.notify(asApiError(error).message);
    } finally {
      this.#hint.removeAttribute("aria-disabled");
      setText(this.#hint, "Hint");
    }
  }
}
