// The page of a race: lobby, countdown, the rival's clues and the result.

/** @import { RoomOut as Room } from "#api" */
/** @import { Board } from "../../games/boards/server-game.js" */
/** @import { RoomMode } from "../rooms/room-page.js" */
import { clueInWords, drawClue } from "../../games/pegs.js";
import { stopwatch } from "../../games/time.js";
import { api, asApiError } from "../../site/api.js";
import { keepAwake } from "../../site/awake.js";
import { ask } from "../../site/dialog.js";
import { asName, find, make, redraw, reveal, setText } from "../../site/dom.js";
import { gettext } from "../../site/language.js";
import { sendAction } from "../rooms/actions.js";
import { PRESENCE, presence } from "../rooms/players.js";
import { NO_CONNECTION } from "../rooms/room-client.js";
import { RoomPage } from "../rooms/room-page.js";
import { showBothBoards } from "./both-boards.js";
import {
  awayStatus,
  explain,
  lobbyStatus,
  raceStatus,
  ratingInWords,
  UNRATED,
} from "./messages.js";
import { listenToRivalControls, offerFriendship } from "./rival.js";

/** @type {Record<string, string>} */
const TITLES = {
  won: gettext("You win!"),
  lost: gettext("You lose"),
  draw: gettext("It’s a draw"),
};
/** @type {Record<string, string>} */
const CLOSED_BY_BLOCK = {
  playing: gettext("This race will close with no winner."),
  finished: gettext("This room will close."),
};
const WARNING_MS = 301_000; // Five minutes, and a little for the clocks to differ.

/** @implements {RoomMode} */
class Race {
  canGiveUp = true;
  costOfRemoving = gettext("Their seat goes to whoever joins next by the link or the code.");
  #page;
  #cluesSaid = -1;
  /**
   * The minutes left that the banner last showed.
   * @type {number | null}
   */
  #minutesSaid = null;

  /** @param {RoomPage} page */
  constructor(page) {
    this.#page = page;
    listenToRivalControls(page);
    setInterval(() => this.#tick(), 250);
    // Withdraw a rematch offer when the tab is hidden, or the race could start without the player.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden && page.you.wants_rematch) {
        api("DELETE", `/rooms/${page.room.id}/rematch`).catch(asApiError);
      }
    });
  }

  get costOfGivingUp() {
    const { paired, players, status, rival_away } = this.#page.room;
    if (status !== "playing") return gettext("You will see the code.");
    if (rival_away?.voids) return gettext("This race will not count.");
    if (!paired && !this.#rival?.bot) return gettext("Your board will count as failed.");
    return players.some(({ clues }) => clues.length)
      ? gettext("You will lose this race.")
      : gettext("Nobody has guessed yet, so it will not count.");
  }

  /** The warning about leaving, or "" if leaving changes nothing. */
  get #costOfLeaving() {
    const { board, status, rival_away } = this.#page.room;
    if (board?.status !== "playing") return "";
    if (status !== "playing") return gettext("The result stands.");
    if (!rival_away || rival_away.voids) return this.costOfGivingUp;
    return gettext("You lose nothing. If they do not come back, you still win.");
  }

  get leaving() {
    const body = this.#costOfLeaving;
    return body ? { title: gettext("Leave this race?"), body, yes: gettext("Leave") } : null;
  }

  get closedByBlock() {
    const { paired, status } = this.#page.room;
    if (!paired) return CLOSED_BY_BLOCK[status];
    return `${gettext("You will leave this room, and they will stay.")} ${this.#costOfLeaving}`;
  }

  get #rival() {
    return this.#page.room.players.find((player) => !player.you);
  }

  /** @param {Room} room */
  show(room) {
    keepAwake(room.status === "playing" || room.board?.status === "playing");
    if (room.status === "lobby") {
      this.#showLobby();
      return;
    }
    this.#showStatus();
    this.#tick();
    this.#showRival(this.#page.board.state);
    this.#showRematch(room);
    offerFriendship(this.#page);
    showBothBoards(room);
  }

  #tick() {
    const { board, clock, room } = this.#page;
    if (room.status === "lobby") return;
    const untilStart = clock.msUntil(room.starts_at ?? room.now);
    const elapsed = board.state.status === "playing" ? -untilStart / 1000 : board.state.seconds;
    const minutes = this.#minutesLeft;
    setText(find("[data-clock]"), stopwatch(minutes ? this.#msLeft / 1000 : Math.max(0, elapsed)));
    board.showCountdown(untilStart);
    if (minutes !== this.#minutesSaid) this.#showStatus();
    this.#showAbsence(untilStart > 0 ? null : room.rival_away);
  }

  /** @param {Room["rival_away"]} absence */
  #showAbsence(absence) {
    const { clock, isConnected } = this.#page;
    find("[data-absence]").hidden = !(absence && isConnected);
    setText(find("[data-absence] p"), absence ? awayStatus(absence.voids, this.#rival) : "");
    const seconds = absence ? Math.max(0, Math.ceil(clock.msUntil(absence.until) / 1000)) : 0;
    setText(find("[data-absence] [role=timer]"), stopwatch(seconds));
  }

  #showStatus() {
    const { room, board, difficultyName } = this.#page;
    const minutes = this.#minutesLeft;
    this.#minutesSaid = minutes;
    // The clock has its own element, or each tick would undo a page translation of these words.
    setText(
      find("[data-subheading]"),
      `${difficultyName} ·${minutes ? ` ${gettext("time left")}` : ""}`,
    );
    const playing = board.state.status === "playing";
    const accept = { label: gettext("Accept"), run: () => this.#acceptUnfinished() };
    const offer = playing && this.#rival?.wants_rematch ? accept : undefined;
    const said = room.rival_away ? "" : raceStatus(room, this.#rival, playing, minutes);
    this.#page.showStatus(said || this.#terms, offer);
  }

  /** Says whether the race is rated, until the first guess. */
  get #terms() {
    const { room, board } = this.#page;
    if (room.status !== "playing" || board.state.rows.length || room.rival_away) return "";
    const rated = room.unrated_because ? UNRATED[room.unrated_because] : gettext("Rated.");
    return room.paired ? `${rated} ${gettext("A minute away from this page loses it.")}` : rated;
  }

  async #acceptUnfinished() {
    const sure = await ask({
      title: gettext("Leave this code unfinished?"),
      body: gettext("The rematch starts at once, with a new code."),
      no: gettext("Finish first"),
      yes: gettext("Start the rematch"),
    });
    if (sure) sendAction(this.#page, "POST", "rematch");
  }

  /** @param {Room} room */
  result(room) {
    const { outcome, record } = room;
    const details = [make("p", { class: "small" }, explain(room, this.#page.you, this.#rival))];
    if (outcome && record) {
      const tally = gettext("Head to head: %(won)s won, %(lost)s lost, %(draw)s drawn", {
        ...record,
      });
      details.push(make("p", { class: "muted small" }, tally));
    }
    if (room.rating) details.push(make("p", { class: "tag" }, ratingInWords(room.rating)));
    if (outcome === "won" && room.rating && room.rating.after === room.rating.before) {
      const capped = gettext("A win adds nothing when you are rated so far above your rival.");
      details.push(make("p", { class: "muted small" }, capped));
    }
    if (room.reason === "void") return { title: gettext("This race does not count"), details };
    return { title: outcome ? TITLES[outcome] : undefined, details };
  }

  get #msLeft() {
    const { room, clock } = this.#page;
    return room.deadline ? Math.max(0, clock.msUntil(room.deadline)) : Number.POSITIVE_INFINITY;
  }

  /**
   * Null until time is short. It is in whole minutes, so that a screen reader is not always
   * talking.
   */
  get #minutesLeft() {
    const left = this.#msLeft;
    return left > WARNING_MS ? null : Math.max(1, Math.min(5, Math.ceil(left / 60000)));
  }

  #showLobby() {
    const { you, isConnected } = this.#page;
    const rival = this.#rival;
    setText(find("[data-lobby-status]"), isConnected ? lobbyStatus(you, rival) : NO_CONNECTION);
    setText(find("[data-subheading]"), gettext("You are %(name)s", { name: asName(you.name) }));
    find("[data-invitation]").hidden = Boolean(rival);
    find("[data-matchup]").hidden = !rival;
    find("[data-free-seat]").dataset.remove = `${rival?.seat}`;
    setText(find("[data-rival-name]"), rival?.name ?? "");
    find('[data-action="start"]').toggleAttribute("disabled", !rival);
  }

  /** @param {Board} board */
  #showRival(board) {
    const rival = this.#rival;
    const clues = rival?.clues ?? [];
    const state = rival ? presence(rival) : "left";
    find("[data-rival]").dataset.presence = state;
    setText(find("[data-rival] p"), rival?.bot ? "" : PRESENCE[state]);
    const list = find("[data-rival] ol");
    if (redraw(list, ...clues.map((clue) => make("li", {}, drawClue(clue, board.pegs))))) {
      list.scrollTop = list.scrollHeight;
    }
    // A bot's last rows all come at once, and would be read out over the result.
    const isQuiet = this.#cluesSaid < 0 || (rival?.bot && this.#page.room.outcome);
    for (const clue of isQuiet ? [] : clues.slice(this.#cluesSaid)) {
      this.#page.board.announce(gettext("Your rival got %(clue)s.", { clue: clueInWords(clue) }));
    }
    this.#cluesSaid = clues.length;
  }

  /** @param {Room} room */
  #showRematch({ paired, status, reason }) {
    const { you } = this.#page;
    const rival = this.#rival;
    const gone = !rival || rival.left;
    const rematch = find('[data-action="rematch"]');
    rematch.hidden = gone || (paired && reason === "void");
    rematch.classList.toggle("primary", !paired);
    reveal(find("[data-new-race]"), gone || (paired && status === "finished"));
    rematch.toggleAttribute("disabled", status !== "finished" || you.wants_rematch);
    const offer = rival?.wants_rematch ? gettext("Accept rematch") : gettext("Rematch");
    setText(rematch, you.wants_rematch ? gettext("Rematch asked") : offer);
  }
}

new RoomPage((page) => new Race(page)).begin();
