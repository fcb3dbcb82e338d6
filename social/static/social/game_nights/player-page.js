// A player's page on a game night: their board, their name and place, and who is done.

/** @import { RoomOut as Room } from "#api" */
/** @import { Board } from "../../games/boards/server-game.js" */
/** @import { RoomMode } from "../rooms/room-page.js" */
import { stopwatch } from "../../games/time.js";
import { keepAwake } from "../../site/awake.js";
import { asName, find, make, redraw, reveal, setText } from "../../site/dom.js";
import { gettext } from "../../site/language.js";
import { NO_CONNECTION } from "../rooms/room-client.js";
import { RoomPage } from "../rooms/room-page.js";
import {
  animalAt,
  drawStanding,
  GameNightRules,
  hasCracked,
  headcount,
  howManyDone,
  nightOf,
  roundName,
  secondsLeft,
} from "./game-night.js";
import { listenToHost, showControls } from "./host.js";

const HURRY_SECONDS = 30;

/** @param {Board} board A lost board does not get its code until the round ends. */
const awaitsCode = ({ status, secret }) => status === "lost" && !secret;

/** @implements {RoomMode} */
class PlayerPage extends GameNightRules {
  canGiveUp = true;
  costOfGivingUp = gettext("It counts as a loss. You will see the code when the round ends.");
  #page;
  #hosted;

  /** @param {RoomPage} page */
  constructor(page) {
    super(page);
    this.#page = page;
    this.#hosted = page.you.host;
    listenToHost(page);
    setInterval(() => this.#tick(), 250);
  }

  /** @param {Room} room */
  show(room) {
    const { you, board, isConnected } = this.#page;
    const inRound = nightOf(room).stage === "round";
    for (const place of document.querySelectorAll("[data-own-name]")) {
      redraw(place, animalAt(room, you.seat), " ", you.name);
    }
    setText(find("[data-subheading]"), room.round ? roundName(room) : gettext("Game night"));
    setText(find("[data-lobby-status]"), isConnected ? this.#wait(room) : NO_CONNECTION);
    setText(find("[data-headcount]"), headcount(room));
    setText(find("[data-place]"), this.#place(room));
    setText(find("[data-done]"), inRound ? howManyDone(room).text : headcount(room));
    const standings = room.standings.map((each) => drawStanding(room, each));
    redraw(find("[data-standings]"), ...standings);
    find("[data-standings-card]").hidden = !standings.length;
    showControls(room, you.host);
    keepAwake(room.status === "playing");
    reveal(find("[data-at-the-end]"), room.status === "finished" && !you.host);
    if (you.host && !this.#hosted) this.#page.notify(gettext("You are the host now."));
    this.#hosted = you.host;

    const sealed = gettext("Not this time. You will see the code when the round ends.");
    this.#page.showStatus(awaitsCode(board.state) ? sealed : "");
    this.#tick();
  }

  /**
   * @param {Room} room
   * @param {Board} board
   */
  result(room, board) {
    const { stage } = nightOf(room);
    const own = this.#standing(room);
    const showActions = awaitsCode(board);
    const notes = {
      lobby: "",
      round: gettext("Keep it to yourself until everybody is done."),
      between: this.#page.you.host ? "" : gettext("The host will start the next round."),
      over: gettext("That was the last round."),
    };
    /** @type {Node[]} */
    const details = [make("p", { class: "muted small" }, notes[stage])];
    if (own && stage !== "round") {
      const shown = room.standings.filter((each, index) => index < 3 || each === own);
      const label = { class: "standings", "aria-label": gettext("Standings") };
      details.unshift(
        make("p", { class: "muted small" }, gettext("Fewest guesses first, then least time.")),
        make("ol", label, ...shown.map((each) => drawStanding(room, each))),
      );
    }
    if (!(stage === "over" && own?.rank === 1 && hasCracked(own))) return { details, showActions };
    const isShared = room.standings.some((each) => each !== own && each.rank === 1);
    return {
      title: isShared ? gettext("You share first place!") : gettext("You win!"),
      details,
      showActions,
    };
  }

  #tick() {
    const { room, clock, board } = this.#page;
    const left = secondsLeft(room, clock);
    const display = find("[data-clock]");
    setText(display, room.deadline ? stopwatch(left) : "");
    board.showCountdown(room.deadline && room.starts_at ? clock.msUntil(room.starts_at) : 0);
    const hurries = Boolean(room.deadline) && left <= HURRY_SECONDS;
    if (hurries && !display.matches(".hurry")) board.announce(gettext("Time is nearly up."));
    display.classList.toggle("hurry", hurries);
  }

  /** @param {Room} room */
  #standing({ standings }) {
    return standings.find(({ seat }) => seat === this.#page.you.seat);
  }

  /** @param {Room} room */
  #place(room) {
    const own = this.#standing(room);
    const all = room.standings.length;
    return own && hasCracked(own)
      ? gettext("Place %(rank)s of %(all)s", { rank: own.rank, all })
      : "";
  }

  /**
   * The status line for a player who has no board yet.
   * @param {Room} room
   */
  #wait(room) {
    const { stage } = nightOf(room);
    if (stage === "over") return gettext("The last round is over. Stay, in case they play again.");
    if (stage !== "lobby") return gettext("You are in. You play from the next round.");
    if (this.#page.you.host) return gettext("Start when everybody is in.");
    const name = asName(room.players.find(({ host }) => host)?.name ?? "");
    return gettext("You are in. Waiting for %(name)s to start.", { name });
  }
}

new RoomPage((page) => new PlayerPage(page)).begin();
