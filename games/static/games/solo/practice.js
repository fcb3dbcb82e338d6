// Practice: rounds that need no connection, and that the server never hears of.

import { find, make, pageState, setText } from "../../site/dom.js";
/** @import { Notes } from "../boards/draft.js" */
/** @import { Level, LocalRound } from "../boards/local-board.js" */
import { gettext } from "../../site/language.js";
import { keepOnDevice } from "../../site/save-status.js";
import { followOtherTabs, recall } from "../../site/storage.js";
import { Game, showResult } from "../boards/game.js";
import { localBoard, newRound, play, randomCode } from "../boards/local-board.js";

/** @type {Record<string, Level>} */
const levels = pageState();
const chosen = new URLSearchParams(location.search).get("difficulty") ?? "";
const level = Object.hasOwn(levels, chosen) ? levels[chosen] : levels.easy;
const name = `practice:${level.difficulty}`;

/** @type {LocalRound & { notes?: Partial<Notes> }} */
let round = recall(name)?.value ?? newRound(randomCode(level));
const board = () => localBoard("practice", level, round);
const game = new Game({ check, giveUp, notesChanged, canGiveUp: () => true }, board());
const { view } = game;

/** @param {string} code */
function check(code) {
  play(round, code);
  view.startNextRow();
  game.update(board());
  show(true);
}

function giveUp() {
  round.gaveUp = true;
  game.update(board());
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
  const details = [
    make("p", { class: "muted small" }, gettext("This was practice, so it is not counted.")),
  ];
  showResult(board(), { justEnded: justPlayed, details });
}

function open() {
  game.open(board(), round.notes);
  show(false);
}

const tab =
  document.querySelector(`[data-level="${level.difficulty}"]`) ?? find("[data-choose-board]");
tab.setAttribute("aria-current", "true");
if (tab.matches("[data-choose-board]")) setText(tab, `${level.pegs}×${level.colours}`);
find("[data-again]").addEventListener("click", () => {
  round = newRound(randomCode(level));
  open();
  view.focus();
});
followOtherTabs(
  name,
  () => round,
  (theirs) => {
    round = theirs;
    game.open(board(), round.notes);
    showOutcome(false);
  },
);
open();
