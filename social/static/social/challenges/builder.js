// Builds a code on the board. It goes to the server alone, and is never stored in the browser.

import { BoardView } from "../../games/boards/board.js";
import { localBoard } from "../../games/boards/local-board.js";
import { api, asApiError } from "../../site/api.js";
import { find, pageState } from "../../site/dom.js";

const level = pageState()[find('[data-level][aria-current="true"]').dataset.level ?? ""];
const board = localBoard("challenge", level, { secret: "", guesses: [], gaveUp: false });
const view = new BoardView({ check }, board);

/** @param {string} code */
async function check(code) {
  view.wait("Making your link…");
  try {
    location.assign((await api("POST", "/challenges", { code })).url);
  } catch (error) {
    view.wait("");
    view.notify(asApiError(error).message);
  }
}

addEventListener("pageshow", ({ persisted }) => persisted && view.open(board));
view.open(board);
