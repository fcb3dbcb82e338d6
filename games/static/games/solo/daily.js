// The home page: today's code, the countdown to the next, and sharing.

import { insistOnFragment } from "../../site/api.js";
import { find, redraw, setText } from "../../site/dom.js";
/** @import { Board } from "../boards/server-game.js" */
import { gettext, ngettext } from "../../site/language.js";
import { share } from "../../site/share.js";
import { showBanner } from "../boards/game.js";
import { dayName, timeLeft } from "../time.js";
import { cluesToShare } from "./share-text.js";
import { SoloPage } from "./solo-page.js";

const HOUR_MS = 60 * 60 * 1000;
const GRACE_MS = HOUR_MS;

const page = new SoloPage({ tick, shown: (_, justEnded) => justEnded && showStanding() });

/** @param {Board} board */
function tick(board) {
  const { table, clock, game } = page;
  const date = board.date ?? table.today;
  const left = clock.msUntil(table.next_daily_at) + Date.parse(date) - Date.parse(table.today);
  const playing = board.status === "playing";
  const day = dayName(date, { month: "short" });
  setText(
    find("[data-subheading]"),
    left > 0 && !(playing && left > HOUR_MS)
      ? gettext("next in %(time)s", { time: timeLeft(left) })
      : day,
  );

  const run = () => page.loadCurrentBoard().then(() => game.view.focus());
  if (left > 0) showBanner("");
  else if (playing && !board.rows.length && !game.isSaving) page.loadCurrentBoard();
  else if (playing && left > -GRACE_MS) {
    showBanner(
      gettext("A new code is out. You have %(time)s to finish this one first.", {
        time: timeLeft(left + GRACE_MS),
      }),
    );
  } else showBanner(gettext("A new daily code is ready."), { label: gettext("Play it"), run });
}

async function showStanding() {
  const holder = find("[data-standing]");
  redraw(holder);
  const cards = await insistOnFragment(holder.dataset.standing ?? "", "[data-after-daily]");
  if (cards) redraw(holder, cards);
}

/** @param {Board} board */
function shareText(board) {
  const day = dayName(board.date ?? "", { year: "numeric" });
  const streak = board.status === "won" ? page.streak : 0;
  const run = streak
    ? [`🔥 ${ngettext("%(count)s day in a row", "%(count)s days in a row", streak)}`]
    : [];
  return [`Code Breaker, ${day}`, ...cluesToShare(board), ...run, `${location.origin}/`].join("\n");
}

for (const button of document.querySelectorAll("[data-share]")) {
  button.addEventListener("click", async () => {
    if (await share(shareText(page.game.board)))
      page.game.view.notify(gettext("Copied. Paste it anywhere."));
  });
}
page.begin();
