// A newcomer's first game: a small board, with three guided rows and then one of their own.

import { find, setText } from "../../site/dom.js";
import { gettext } from "../../site/language.js";
import { Game, showResult } from "../boards/game.js";
import { localBoard, newGame, play } from "../boards/local-board.js";
import { codeInWords } from "../pegs.js";
import { pointTheWay } from "./hand.js";

const VARIANT = { pegs: 3, colours: 4, repeats: true, max_guesses: 7 };
const SECRET = "132";
const GUIDED_ROWS = [
  ["444", gettext("Three pegs are hidden. Let’s find them! Tap yellow three times, then Check.")],
  ["144", gettext("So there is no yellow. Now try red, yellow, yellow.")],
  ["123", gettext("That dot is for red, so red comes first. Now try red, blue, green.")],
];
const OWN_ROW = gettext("Red is right. Blue and green are in the wrong places. You try now!");
const ANSWER = gettext("Keep red first, and swap the other two: red, green, blue.");

const state = newGame(SECRET);
const board = () => localBoard("practice", VARIANT, state);
const game = new Game({ check, notesChanged: advise }, board());
game.notepad.isOffered = false;
let advised = "";
let hasStrayed = false;

/** A player may stray from the advice, which then waits for the row that it asked for. */
function advise() {
  const { guesses } = state;
  const rowsLeft = VARIANT.max_guesses - guesses.length;
  const guided = rowsLeft > 1 && GUIDED_ROWS.find(([code]) => !guesses.includes(code));
  const hasMissed = rowsLeft <= 1 || guesses.at(-1) !== GUIDED_ROWS[2][0];
  const [code, advice] = guided || (hasMissed ? [SECRET, ANSWER] : ["", OWN_ROW]);
  const again = gettext("That was your own idea, and its clue is below. Now try %(colours)s.", {
    colours: codeInWords(code),
  });
  advised = code;
  setText(find("[data-advice]"), guided && hasStrayed ? again : advice);
  pointTheWay(game.view, code);
}

/** @param {string} code */
function check(code) {
  hasStrayed = code !== advised;
  play(state, code);
  game.view.startNextRow();
  game.update(board());
  showResult(board(), { justEnded: true });
}

game.open(board());
advise();
