// Builds a code on the board. It goes to the server alone, and is never stored in the browser.

import { Game } from "../../games/boards/game.js";
import { localBoard, newGame } from "../../games/boards/local-board.js";
import { DIFFICULTIES } from "../../games/pegs.js";
import { api, asApiError } from "../../site/api.js";
import { find, pageState } from "../../site/dom.js";
import { gettext } from "../../site/language.js";

const { building = "", to: friend } = find("[data-building]").dataset;
const level = pageState()[building];
const difficulty = level.difficulty in DIFFICULTIES ? level.difficulty : "custom";
const board = localBoard("challenge", level, newGame());
const game = new Game({ check }, board);
const { view } = game;

/** @param {string} code */
async function check(code) {
  view.wait(friend ? gettext("Sending…") : gettext("Making your link…"));
  try {
    const body = { ...level, difficulty, code, to: friend || null };
    location.assign((await api("POST", "/challenges", body)).url);
  } catch (error) {
    view.wait("");
    view.notify(asApiError(error).message);
  }
}

addEventListener("pageshow", ({ persisted }) => persisted && game.open(board));
game.open(board);
