// How a race stands, and how it ended, in words.

/** @import { PlayerOut as Player, RoomOut as Room } from "#api" */
import { asName } from "../../site/dom.js";
import { gettext, ngettext } from "../../site/language.js";

/** @param {Player} player */
function howYouDid({ progress, left, clues }) {
  return {
    waiting: "",
    playing: gettext("You are still playing."),
    solved: ngettext("You cracked it in %(count)s.", "You cracked it in %(count)s.", clues.length),
    out_of_guesses: gettext("You ran out of guesses."),
    timed_out: gettext("You ran out of time."),
    gave_up: left ? gettext("You left.") : gettext("You gave up."),
  }[progress];
}

/** @param {Player} rival */
function howTheyDid({ name, progress, left, clues }) {
  const who = { name: asName(name) };
  return {
    waiting: "",
    playing: gettext("%(name)s is still playing.", who),
    solved: ngettext(
      "%(name)s cracked it in %(count)s.",
      "%(name)s cracked it in %(count)s.",
      clues.length,
      who,
    ),
    out_of_guesses: gettext("%(name)s ran out of guesses.", who),
    timed_out: gettext("%(name)s ran out of time.", who),
    gave_up: left ? gettext("%(name)s left.", who) : gettext("%(name)s gave up.", who),
  }[progress];
}

/** @param {Player} [rival] */
const nameOf = (rival) => ({ name: rival ? asName(rival.name) : gettext("Your rival") });

/**
 * @param {Player} you
 * @param {Player} [rival]
 */
export function lobbyNews(you, rival) {
  if (!rival) return gettext("Waiting for a rival. Send them the link or the code.");
  const who = nameOf(rival);
  if (you.host) {
    return rival.online
      ? gettext("%(name)s is in.", who)
      : gettext("%(name)s is in, but away just now.", who);
  }
  return rival.online
    ? gettext("Waiting for %(name)s to start.", who)
    : gettext("Waiting for %(name)s to start. They are away just now.", who);
}

/**
 * @param {Room} room
 * @param {Player} you
 * @param {Player} [rival]
 */
export function explain({ reason, outcome }, you, rival) {
  /** @type {Record<string, string>} */
  const reasons = {
    forfeit: gettext("Whoever leaves a quick race loses it."),
    fewer_guesses: gettext("Fewer guesses wins."),
    earlier_finish: gettext("With equal guesses, the earlier finish wins."),
    out_of_reach:
      outcome === "won"
        ? gettext("%(name)s could no longer do it in fewer.", nameOf(rival))
        : gettext("You could no longer do it in fewer."),
  };
  return [howYouDid(you), rival && howTheyDid(rival), reasons[reason ?? ""]].join(" ").trim();
}

/**
 * @param {Room} room
 * @param {Player | undefined} rival
 * @param {boolean} playing whether the viewer still is
 * @param {number | null} minutes what is left, once time is short
 */
export function news({ outcome }, rival, playing, minutes) {
  const who = nameOf(rival);
  if (rival?.wants_rematch) return gettext("%(name)s wants a rematch.", who);
  if (minutes === null) return "";
  if (!playing && rival?.bot) return "";
  if (!playing) return gettext("%(name)s has %(minutes)s min to finish.", { ...who, minutes });
  const so = rival && rival.progress !== "playing" ? howTheyDid(rival) : "";
  const toWin =
    rival?.progress === "solved"
      ? ngettext("Do it in %(count)s to win.", "Do it in %(count)s to win.", rival.clues.length - 1)
      : gettext("Crack it to win.");
  const decided =
    outcome === "won"
      ? gettext("You win, and you can still finish.")
      : gettext("They win, but you can finish.");
  const aim = outcome ? decided : toWin;
  return [so, aim, gettext("%(minutes)s min left.", { minutes })].join(" ").trim();
}
