// Practice games, which run in the browser and are never sent to the server.

import { find, make, pageState, setText } from "../../site/dom.js";
/** @import { Notes } from "../boards/draft.js" */
/** @import { Difficulty, LocalGame } from "../boards/local-board.js" */
import { gettext } from "../../site/language.js";
import { keepOnDevice } from "../../site/save-status.js";
import { followOtherTabs, recall } from "../../site/storage.js";
import { Game, showResult } from "../boards/game.js";
import { localBoard, newGame, play, randomCode } from "../boards/local-board.js";

/** @type {Record<string, Difficulty>} */
const difficulties = pageState();
const chosen = new URLSearchParams(location.search).get("difficulty") ?? "";
const variant = Object.hasOwn(difficulties, chosen) ? difficulties[chosen] : difficulties.easy;
const name = `practice:${variant.difficulty}`;

/** @type {LocalGame & { notes?: Partial<Notes> }} */
let state = recall(name)?.value ?? newGame(randomCode(variant));
const board = () => localBoard("practice", variant, state);
const game = new Game({ check, giveUp, notesChanged, canGiveUp: () => true }, board());
const { view } = game;

/** @param {string} code */
function check(code) {
  play(state, code);
  view.startNextRow();
  game.update(board());
  show(true);
}

function keep() {
  keepOnDevice(name, state, state.guesses.length > 0);
}

function giveUp() {
  state.gaveUp = true;
  game.update(board());
  show(true);
}

function notesChanged() {
  state.notes = view.draft.notes;
  keep();
}

/** @param {boolean} justPlayed */
function show(justPlayed) {
  keep();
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
  game.open(board(), state.notes);
  show(false);
}

const tab =
  document.querySelector(`[data-level="${variant.difficulty}"]`) ?? find("[data-choose-board]");
tab.setAttribute("aria-current", "true");
if (tab.matches("[data-choose-board]")) setText(tab, `${variant.pegs}×${variant.colours}`);
find("[data-again]").addEventListener("click", () => {
  state = newGame(randomCode(variant));
  open();
  view.focus();
});
followOtherTabs(
  name,
  () => state,
  (theirs) => {
    state = theirs;
    game.open(board(), state.notes);
    showOutcome(false);
  },
);
open();
