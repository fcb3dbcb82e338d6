// Practice: rounds that need no connection, and that the server never hears of.

/** @import { Level, LocalRound, Notes } from "../types" */
import { find, make, pageState } from "../../site/dom.js";
import { keepOnDevice } from "../../site/save-status.js";
import { followOtherTabs, recall } from "../../site/storage.js";
import { BoardView } from "../boards/board.js";
import { localBoard } from "../boards/local-board.js";
import { showResult } from "../boards/result.js";
import { COLOURS } from "../pegs.js";

/** @type {Record<string, Level>} */
const levels = pageState();
const chosen = new URLSearchParams(location.search).get("difficulty") ?? "";
const level = Object.hasOwn(levels, chosen) ? levels[chosen] : levels.easy;
const name = `practice:${level.difficulty}`;

/** @type {LocalRound & { notes: Partial<Notes> }} */
let round = recall(name)?.value ?? newRound();
const board = () => localBoard("practice", level, round);
const view = new BoardView({ check, giveUp, notesChanged, canGiveUp: () => true }, board());

function newRound() {
  const colours = Object.keys(COLOURS);
  const dice = [...crypto.getRandomValues(new Uint32Array(level.pegs))];
  const secret = dice.map((number) => colours[number % colours.length]).join("");
  return { secret, guesses: [], gaveUp: false, notes: {} };
}

/** @param {string} code */
function check(code) {
  round.startedAt ??= Date.now();
  round.guesses.push(code);
  view.startNextRow();
  view.update(board());
  show(true);
}

function giveUp() {
  round.gaveUp = true;
  view.update(board());
  show(true);
}

function notesChanged() {
  round.notes = view.draft.notes;
  keepOnDevice(name, round);
}

/** @param {boolean} justPlayed */
function show(justPlayed) {
  keepOnDevice(name, round);
  showOutcome(justPlayed);
}

/** @param {boolean} justPlayed */
function showOutcome(justPlayed) {
  const details = [make("p", { class: "muted small" }, "This was practice, so it is not counted.")];
  showResult(board(), { justEnded: justPlayed, details });
}

function open() {
  view.open(board(), round.notes);
  show(false);
}

find(`[data-level="${level.difficulty}"]`).setAttribute("aria-current", "true");
find("[data-again]").addEventListener("click", () => {
  round = newRound();
  open();
  view.focus();
});
followOtherTabs(
  name,
  () => round,
  (theirs) => {
    round = theirs;
    view.open(board(), round.notes);
    showOutcome(false);
  },
);
open();
