// What a game night's phones and its big screen both read from the room.

/** @import { PartyOut, PlayerOut as Player, RoomOut as Room, Standing } from "#api" */
/** @import { PlayerRules } from "../rooms/actions.js" */
import { stopwatch } from "../../games/time.js";
import { make } from "../../site/dom.js";
import { gettext, ngettext, number } from "../../site/language.js";

/** @param {Room} room */
export const nightOf = (room) => /** @type {PartyOut} */ (room.party);

/**
 * The players who are still in the room, without a host who only watches.
 * @param {Room} room
 */
export const playersIn = (room) =>
  room.players.filter(({ left, host }) => !left && (nightOf(room).host_plays || !host));

/** @param {Player} player */
export const isDone = ({ progress }) => progress !== "playing" && progress !== "waiting";

/** @param {Room} room */
export function howManyDone(room) {
  const players = playersIn(room);
  const values = { done: players.filter(isDone).length, all: players.length };
  return { ...values, text: gettext("%(done)s of %(all)s done", values) };
}

/** @param {Room} room */
export function headcount(room) {
  return ngettext("%(count)s player", "%(count)s players", playersIn(room).length);
}

/** @param {Room} room */
export function roundName({ round, rounds }) {
  return gettext("Round %(round)s of %(rounds)s", { round: round ?? 0, rounds: rounds ?? 0 });
}

/**
 * @param {Room} room
 * @param {{ msUntil(moment: string): number }} clock
 */
export function secondsLeft(room, clock) {
  const left = room.deadline ? Math.ceil(clock.msUntil(room.deadline) / 1000) : 0;
  return Math.max(0, Math.min(nightOf(room).minutes * 60, left));
}

/**
 * @param {Room} room
 * @param {number} seat
 */
export function animalAt({ players }, seat) {
  const animal = players.find((player) => player.seat === seat)?.animal ?? "";
  return make("span", { class: "animal", "aria-hidden": "true" }, animal);
}

/**
 * Socket messages are untranslated, so a player who has deleted their account is named here.
 * @param {Standing} standing
 */
export const nameIn = ({ name, former }) => (former ? gettext("a former player") : name);

/**
 * A player who has cracked no code is not shown as a winner, even if their rank is first.
 * @param {Standing} standing
 */
export const hasCracked = ({ guesses }) => guesses.some(Boolean);

/**
 * @param {Room} room
 * @param {Standing} standing
 */
export function drawStanding(room, standing) {
  const { seat, rank, score, seconds } = standing;
  const time = stopwatch(seconds);
  const said = ngettext(
    "%(count)s guess, time %(time)s",
    "%(count)s guesses, time %(time)s",
    score,
    { time },
  );
  const isOwn = room.players.some((player) => player.you && player.seat === seat);
  return make(
    "li",
    { "data-rank": `${rank}`, class: isOwn ? "own" : "" },
    make("span", { class: "rank" }, number(rank)),
    animalAt(room, seat),
    make("span", { class: "name", translate: "no" }, nameIn(standing)),
    make("span", { class: "sr-only" }, said),
    make(
      "span",
      { class: "figures", "aria-hidden": "true" },
      make("strong", {}, ngettext("%(count)s guess", "%(count)s guesses", score)),
      make("span", { class: "time" }, time),
    ),
  );
}

/**
 * Giving up and running out of guesses both show as "done", so that nobody is singled out.
 * @type {Record<string, string>}
 */
const PROGRESS = { waiting: "", playing: gettext("playing"), solved: gettext("cracked it") };

/** @implements {PlayerRules} */
export class GameNightRules {
  removesFromList = true;
  blockNeedsHost = true;
  #page;

  /** @param {{ room: Room, you: Player }} page */
  constructor(page) {
    this.#page = page;
  }

  get costOfRemoving() {
    return this.#page.room.status === "finished"
      ? gettext("Their place in these results stays. They cannot join the next game.")
      : gettext("They leave the standings too, unless you let them back in before the end.");
  }

  get leaving() {
    const { you, room } = this.#page;
    if (room.status === "lobby") return null;
    let body = gettext("Each round that you miss or leave unfinished counts as a loss.");
    if (room.players.every((player) => player.you || player.left)) {
      body = gettext(
        "It ends for everybody. The results stay under Past game nights, on Together.",
      );
    } else if (you.host) {
      body =
        room.status === "playing"
          ? gettext("Another player becomes the host. You both get the results.")
          : gettext("Another player becomes the host. The results stay yours.");
    }
    const costs = you.host || room.status === "playing";
    return costs ? { title: gettext("Leave this game night?"), body, yes: gettext("Leave") } : null;
  }

  get initials() {
    return new Map(this.#page.room.players.map(({ name, animal }) => [name, animal]));
  }

  /** @param {Player} player */
  statusOf({ progress, left }) {
    return left ? "" : (PROGRESS[progress] ?? gettext("done"));
  }
}
