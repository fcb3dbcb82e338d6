// The Unlimited page.

/** @import { Board } from "../boards/server-game.js" */
import { find } from "../../site/dom.js";
import { gettext } from "../../site/language.js";
import { share } from "../../site/share.js";
import { showBanner } from "../boards/game.js";
import { Coach } from "../review/coach.js";
import { cluesToShare } from "./share-text.js";
import { SoloPage } from "./solo-page.js";

const page = new SoloPage({ shown });
if (document.querySelector("[data-ask-coach]")) new Coach(page.game);

/** @param {Board} board */
function shown(board) {
  // With the id in the URL, a reload shows this board even if it has just ended.
  const query = `?difficulty=${board.level}${board.id ? `&round=${board.id}` : ""}`;
  history.replaceState(history.state, "", query);
}

find("[data-again]").addEventListener("click", () => page.playAgain());
document.querySelector("[data-share]")?.addEventListener("click", async () => {
  const { board, view } = page.game;
  const title = `Code Breaker, ${find("[data-share]").getAttribute("data-share")}`;
  const link = `${location.origin}${location.pathname}?difficulty=${board.level}`;
  if (await share([title, ...cluesToShare(board), link].join("\n"))) {
    view.notify(gettext("Copied. Paste it anywhere."));
  }
});
addEventListener("offline", () => {
  const run = () => location.assign(`/practice/?difficulty=${page.game.board.level}`);
  showBanner(gettext("No connection. Practice needs none."), { label: gettext("Practice"), run });
});
addEventListener("online", () => showBanner(""));
page.begin();
