// The Unlimited page.

/** @import { Board } from "../boards/server-round.js" */
import { find } from "../../site/dom.js";
import { Coach } from "../analysis/coach.js";
import { SoloPage } from "./solo-page.js";

const page = new SoloPage({ shown });
new Coach(page.round);

/** @param {Board} board */
function shown(board) {
  // A reload then comes back to this round, even if it has just ended.
  const query = `?difficulty=${board.difficulty}${board.id ? `&round=${board.id}` : ""}`;
  history.replaceState(history.state, "", query);
}

find("[data-again]").addEventListener("click", () => page.playAgain());
page.begin();
