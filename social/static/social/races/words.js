// How a race stands, and how it ended, in words.

/** @import { PlayerOut as Player, RoomOut as Room } from "#api" */
import { asName } from "../../site/dom.js";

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
export function explain({ reason, outcome }, you, rival) {
  const behind = outcome === "won" ? rival && asName(rival.name) : "You";
  /** @type {Record<string, string>} */
  const reasons = {
    fewer_guesses: "Fewer guesses wins.",
    earlier_finish: "With equal guesses, the earlier finish wins.",
    out_of_reach: `${behind ?? "Your rival"} could no longer do it in fewer.`,
  };
  return [howItWent(you), rival && howItWent(rival), reasons[reason ?? ""]].join(" ").trim();
}

/**
 * @param {Room} room
 * @param {Player | undefined} rival
 * @param {boolean} playing whether the viewer still is
 * @param {number | null} minutes what is left, once time is short
 */
export function news({ outcome }, rival, playing, minutes) {
  if (rival?.wants_rematch) return `${asName(rival.name)} wants a rematch.`;
  if (minutes === null) return "";
  const time = `${minutes}\u00a0min`;
  if (!playing) return `${rival ? asName(rival.name) : "Your rival"} has ${time} to finish.`;
  const so = rival && rival.progress !== "playing" ? howItWent(rival) : "";
  const toWin =
    rival?.progress === "solved"
      ? `Do it in ${rival.clues.length - 1} to win.`
      : "Crack it to win.";
  return `${so} ${outcome ? "They win, but you can finish." : toWin} ${time} left.`.trim();
}
