// The page of a race: lobby, countdown, the rival's clues and the result.

import { showBanner } from "../../games/boards/result.js";
/** @import { Board } from "../../games/types" */
/** @import { Player, Room, RoomMode } from "../types" */
import { clueInWords, drawClue } from "../../games/pegs.js";
import { stopwatch } from "../../games/time.js";
import { api, asApiError } from "../../site/api.js";
import { ask } from "../../site/dialog.js";
import { asName, find, make, redraw, reveal, setText } from "../../site/dom.js";
import { whereabouts } from "../rooms/people.js";
import { RoomPage } from "../rooms/room-page.js";

const TITLES = { won: "You win!", lost: "You lose", draw: "It’s a draw" };
const WARNING_MS = 301_000; // Five minutes, and a little for the clocks to differ.

/** @param {Player} player */
function howItWent({ you, name, progress, left, clues }) {
  const endings = {
    waiting: "",
    playing: "still playing",
    solved: `cracked it in ${clues.length}`,
    out_of_guesses: "ran out of guesses",
    timed_out: "ran out of time",
    gave_up: left ? "left" : "gave up",
  };
  const verb = progress === "playing" ? `${you ? "are" : "is"} ` : "";
  return `${you ? "You" : asName(name)} ${verb}${endings[progress]}.`;
}

/**
 * @param {Room} room
 * @param {Player} you
 * @param {Player} [rival]
 */
function explain({ reason, outcome }, you, rival) {
  const behind = outcome === "won" ? rival && asName(rival.name) : "You";
  /** @type {Record<string, string>} */
  const reasons = {
    fewer_guesses: "Fewer guesses wins.",
    earlier_finish: "With equal guesses, the earlier finish wins.",
    out_of_reach: `${behind ?? "Your rival"} could no longer do it in fewer.`,
  };
  return [howItWent(you), rival && howItWent(rival), reasons[reason ?? ""]].join(" ").trim();
}

/** @implements {RoomMode} */
class Race {
  #page;
  #cluesSaid = -1;
  #counting = false;

  /** @param {RoomPage} page */
  constructor(page) {
    this.#page = page;
    find("[data-free-seat]").addEventListener(
      "click",
      () => this.#rival && page.remove(this.#rival),
    );
    // Someone who is not looking would lose the rematch without seeing it.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden && page.you.wants_rematch) {
        api("DELETE", `/rooms/${page.room.id}/rematch`).catch(asApiError);
      }
    });
  }

  get #rival() {
    return this.#page.room.players.find((player) => !player.you);
  }

  /** @param {Room} room */
  show(room) {
    if (room.status === "lobby") {
      this.#showLobby();
      return;
    }
    const { clock, round } = this.#page;
    const untilStart = clock.msUntil(room.starts_at ?? room.now);
    const elapsed = round.board.status === "playing" ? -untilStart / 1000 : round.board.seconds;
    const left = this.#msLeft(room);
    const isShort = left <= WARNING_MS;
    // The figure stands apart from the words, which a translator would else lose every second.
    setText(find("[data-subheading]"), `${this.#page.level} ·${isShort ? " time left" : ""}`);
    setText(find("[data-clock]"), stopwatch(isShort ? left / 1000 : Math.max(0, elapsed)));
    this.#showCountdown(untilStart);
    this.#showRival(round.board);
    this.#showRematch(room);
    const isOffered = this.#page.inTouch && this.#rival?.wants_rematch;
    const accept = { label: "Accept", run: () => this.#acceptUnfinished() };
    showBanner(
      this.#news(room),
      isOffered && round.board.status === "playing" ? accept : undefined,
    );
  }

  async #acceptUnfinished() {
    const sure = await ask({
      title: "Leave this code unfinished?",
      body: "The rematch starts at once, with a new code.",
      no: "Finish first",
      yes: "Start the rematch",
    });
    if (sure) this.#page.act("POST", "rematch");
  }

  /** @param {Room} room */
  result(room) {
    const { outcome, record } = room;
    const details = [make("p", { class: "small" }, explain(room, this.#page.you, this.#rival))];
    if (outcome && record) {
      const tally = `Head to head: ${record.won} won, ${record.lost} lost, ${record.draw} drawn`;
      details.push(make("p", { class: "muted small" }, tally));
    }
    return { title: outcome ? TITLES[outcome] : undefined, details };
  }

  /** @param {Room} room */
  #msLeft({ deadline }) {
    return deadline ? Math.max(0, this.#page.clock.msUntil(deadline)) : Number.POSITIVE_INFINITY;
  }

  #showLobby() {
    const { you, inTouch } = this.#page;
    const rival = this.#rival;
    const name = asName(rival?.name ?? "");
    let text = "Waiting for a rival. Send them the link or the code.";
    if (rival && you.host)
      text = rival.online ? `${name} is in.` : `${name} is in, but away just now.`;
    else if (rival)
      text = `Waiting for ${name} to start.${rival.online ? "" : " They are away just now."}`;
    setText(find("[data-lobby-status]"), inTouch ? text : "No connection. Trying again…");
    setText(find("[data-subheading]"), `You are ${asName(you.name)}`);
    find("[data-invitation]").hidden = Boolean(rival);
    find("[data-matchup]").hidden = !rival;
    setText(find("[data-rival-name]"), rival?.name ?? "");
    find('[data-action="start"]').toggleAttribute("disabled", !rival);
  }

  /** @param {number} ms */
  #showCountdown(ms) {
    const counting = ms > 0 && this.#page.round.board.status === "playing";
    const { view } = this.#page.round;
    find("[data-countdown]").hidden = !counting;
    setText(find("[data-countdown]"), counting ? String(Math.ceil(ms / 1000)) : "");
    if (counting === this.#counting) return;
    this.#counting = counting;
    view.wait(counting ? "Wait for the start." : "");
    view.announce(counting ? "Get ready." : "Go!");
  }

  /** @param {Board} board */
  #showRival(board) {
    const rival = this.#rival;
    const clues = rival?.clues ?? [];
    const state = rival ? whereabouts(rival) : "left";
    find("[data-rival]").dataset.presence = state;
    setText(find("[data-rival] p"), state);
    const list = find("[data-rival] ol");
    if (redraw(list, ...clues.map((clue) => make("li", {}, drawClue(clue, board.pegs))))) {
      list.scrollTop = list.scrollHeight;
    }
    for (const clue of this.#cluesSaid < 0 ? [] : clues.slice(this.#cluesSaid)) {
      this.#page.round.view.announce(`Your rival got ${clueInWords(clue)}.`);
    }
    this.#cluesSaid = clues.length;
  }

  /** @param {Room} room */
  #showRematch({ outcome }) {
    const { you } = this.#page;
    const rival = this.#rival;
    const gone = !rival || rival.left;
    const rematch = find('[data-action="rematch"]');
    rematch.hidden = gone;
    reveal(find("[data-new-race]"), gone);
    rematch.toggleAttribute("disabled", !outcome || you.wants_rematch);
    const offer = rival?.wants_rematch ? "Accept rematch" : "Rematch";
    setText(rematch, you.wants_rematch ? "Rematch asked" : offer);
  }

  /** @param {Room} room */
  #news(room) {
    const { round, inTouch } = this.#page;
    const rival = this.#rival;
    const playing = round.board.status === "playing";
    if (!inTouch) return "No connection. Trying again…";
    if (rival?.wants_rematch) return `${asName(rival.name)} wants a rematch.`;
    const left = this.#msLeft(room);
    if (left > WARNING_MS) return "";
    // Whole minutes, so that a screen reader is not kept talking. The heading has the seconds.
    const time = `${Math.max(1, Math.min(5, Math.ceil(left / 60000)))}\u00a0min`;
    if (!playing) return `${rival ? asName(rival.name) : "Your rival"} has ${time} to finish.`;
    const so = rival && rival.progress !== "playing" ? howItWent(rival) : "";
    const toWin =
      rival?.progress === "solved"
        ? `Do it in ${rival.clues.length - 1} to win.`
        : "Crack it to win.";
    return `${so} ${room.outcome ? "They win, but you can finish." : toWin} ${time} left.`.trim();
  }
}

new RoomPage((page) => new Race(page)).begin();
