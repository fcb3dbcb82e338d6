// How a race stands, and how it ended, in words.

/** @import { PlayerOut as Player, RatingChange, RoomOut as Room, Walkout } from "#api" */
import { asName } from "../../site/dom.js";
import { gettext, ngettext, number } from "../../site/language.js";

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
export function lobbyStatus(you, rival) {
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

/** @type {Record<string, string>} */
export const UNRATED = {
  guest: gettext("Not rated, since a guest is racing."),
  met_too_often: gettext("Not rated: you two have had three rated races in seven days."),
  not_paired: gettext("Not rated. Only quick races are."),
};

/**
 * Who cut the race short, and how.
 * @param {Walkout} walkout
 * @param {Player} you
 * @param {Player} [rival]
 */
function whoWalkedOut({ seat, how }, you, rival) {
  const who = nameOf(rival);
  const [yours, theirs] = {
    left: [gettext("You left."), gettext("%(name)s left.", who)],
    gave_up: [gettext("You gave up."), gettext("%(name)s gave up.", who)],
    away: [gettext("You were away too long."), gettext("%(name)s was away too long.", who)],
    never_came: [gettext("You did not open it in time."), gettext("%(name)s never came.", who)],
    both_away: Array(2).fill(gettext("You were both away.")),
  }[how];
  return seat === you.seat ? yours : theirs;
}

/**
 * @param {Room} room
 * @param {Player} you
 * @param {Player} [rival]
 */
export function explain({ reason, outcome, walkout }, you, rival) {
  if (walkout) return whoWalkedOut(walkout, you, rival);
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

/** @param {RatingChange} rating */
export function ratingInWords({ before, after, provisional }) {
  // A provisional rating moves so far that the change would only alarm.
  if (provisional) return gettext("Provisional rating %(rating)s", { rating: `${after}` });
  const change = number(after - before, { signDisplay: "always" });
  return gettext("Rating %(rating)s (%(change)s)", { rating: `${after}`, change });
}

/**
 * Says what will happen if the rival stays away. The countdown is shown separately.
 * @param {boolean} voids
 * @param {Player} [rival]
 */
export function awayStatus(voids, rival) {
  return voids
    ? gettext("Waiting for %(name)s. If they do not come, the race does not count.", nameOf(rival))
    : gettext("%(name)s is away. If they do not come back, you win.", nameOf(rival));
}

/**
 * @param {Room} room
 * @param {Player | undefined} rival
 * @param {boolean} playing whether the viewer still is
 * @param {number | null} minutes what is left, once time is short
 */
export function raceStatus({ outcome, walkout, rating }, rival, playing, minutes) {
  const who = nameOf(rival);
  if (rival?.wants_rematch) return gettext("%(name)s wants a rematch.", who);
  if (minutes === null) return "";
  if (!playing && (rival?.bot || walkout)) return "";
  if (!playing) return gettext("%(name)s has %(minutes)s min to finish.", { ...who, minutes });
  let so = rival && rival.progress !== "playing" ? howTheyDid(rival) : "";
  if (walkout?.how === "away") so = gettext("%(name)s was away too long.", who);
  const toWin =
    rival?.progress === "solved"
      ? ngettext("Do it in %(count)s to win.", "Do it in %(count)s to win.", rival.clues.length - 1)
      : gettext("Crack it to win.");
  const decided =
    outcome === "won"
      ? gettext("You win, and you can still finish.")
      : gettext("They win, but you can finish.");
  const aim = outcome ? decided : toWin;
  const last = rating ? ratingInWords(rating) : gettext("%(minutes)s min left.", { minutes });
  return [so, aim, last].join(" ").trim();
}
