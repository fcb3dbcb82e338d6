// The home page: today's code, the countdown to the next, and sharing.

/** @import { Board } from "../boards/server-round.js" */
import { fetchPart } from "../../site/api.js";
import { find, redraw, setText } from "../../site/dom.js";
import { share } from "../../site/share.js";
import { showBanner } from "../boards/game.js";
import { markersOf } from "../pegs.js";
import { dayName, timeLeft } from "../time.js";
import { SoloPage } from "./solo-page.js";

const GRACE_MS = 60 * 60 * 1000;
const EMOJI = { exact: "🟢", misplaced: "🟡", none: "⚪" };

const page = new SoloPage({ tick, shown: (_, justEnded) => justEnded && followStanding() });

/** @param {Board} board */
function tick(board) {
  const { table, clock, round } = page;
  const date = board.date ?? table.today;
  const left = clock.msUntil(table.next_daily_at) + Date.parse(date) - Date.parse(table.today);
  const playing = board.status === "playing";
  const day = dayName(date, { month: "short" });
  setText(find("[data-subheading]"), left > 0 ? `${day} · next in ${timeLeft(left)}` : day);

  const run = () => page.loadCurrentRound().then(() => round.view.focus());
  if (left > 0) showBanner("");
  else if (playing && !board.rows.length && !round.isSaving) page.loadCurrentRound();
  else if (playing && left > -GRACE_MS) {
    showBanner(
      `A new code is out. You have ${timeLeft(left + GRACE_MS)} to finish this one first.`,
    );
  } else showBanner("A new daily code is ready.", { label: "Play it", run });
}

/** Loads how everyone did, and again while the leaderboards catch up with this result. */
function followStanding() {
  const holder = find("[data-standing]");
  redraw(holder);
  const load = async () => {
    const card = await fetchPart(holder.dataset.standing ?? "", "body > .standing");
    if (card) redraw(holder, card);
  };
  for (const seconds of [0, 7, 15]) setTimeout(load, seconds * 1000);
}

/**
 * Clues only: nothing in it tells a colour.
 * @param {Board} board
 */
function shareText(board) {
  const score = `${board.status === "won" ? board.score : "X"}/${board.max_guesses}`;
  const lines = board.rows.map((row) =>
    markersOf(row, board.pegs)
      .map((kind) => EMOJI[kind])
      .join(""),
  );
  const day = dayName(board.date ?? "", { year: "numeric" });
  return [`Code Breaker, ${day}`, score, ...lines, `${location.origin}/`].join("\n");
}

find("[data-share]").addEventListener("click", async () => {
  if (await share(shareText(page.round.board)))
    page.round.view.notify("Copied. Paste it anywhere.");
});
page.begin();
