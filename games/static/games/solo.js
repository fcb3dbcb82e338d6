// The Daily and Unlimited pages.

/** @import { Board, Table } from "./types" */
import { api, asApiError } from "../site/api.js";
import { find, make, pageState, setText } from "../site/dom.js";
import { SaveStatus } from "../site/save-status.js";
import { share } from "../site/share.js";
import { figure, shareText, showBanner, showResult } from "./result.js";
import { ServerRound } from "./server-round.js";
import { followStanding, showSummary } from "./summary.js";
import { dayName, ServerClock, stopwatch, timeLeft } from "./time.js";

const GRACE_MS = 60 * 60 * 1000;
/** @type {Record<string, string>} */
const BESTS = { most_points: "points", fewest_guesses: "guesses", fastest: "time" };

/** @type {Table} */
let table = pageState();
const isDaily = table.mode === "daily";
const clock = new ServerClock();
const status = new SaveStatus();
const round = new ServerRound(blankBoard(), status, {
  shown,
  lost: loadCurrentRound,
  canGiveUp: (board) => !isDaily || board.rows.length > 0,
});
let shownAt = 0;
let loading = false;

/** @returns {Board} */
function blankBoard() {
  const { mode, difficulty, pegs, max_guesses, today } = table;
  const unplayed = { secret: null, score: null, points: null, seconds: 0, rows: [] };
  const date = isDaily ? today : null;
  return { id: null, mode, difficulty, pegs, max_guesses, date, status: "playing", ...unplayed };
}

/**
 * @param {Board} board
 * @param {boolean} justEnded
 */
function shown(board, justEnded) {
  shownAt = Date.now();
  if (!isDaily) {
    // A reload then comes back to this round, even if it has just ended.
    const query = `?difficulty=${board.difficulty}${board.id ? `&round=${board.id}` : ""}`;
    history.replaceState(history.state, "", query);
  }
  showResult(board, { justEnded, details: resultDetails(board, justEnded) });
  if (justEnded) loadOutcome(board);
  if (justEnded && isDaily) followStanding();
  tick();
}

/**
 * @param {Board} board
 * @param {boolean} awaited whether the streak and bests are still to be loaded
 */
function resultDetails(board, awaited) {
  if (!board.rows.length) return [];
  const streak = awaited ? "…" : document.querySelector('[data-figure="streak"]')?.textContent;
  const figures = make(
    "dl",
    { class: "figures" },
    figure("points", board.points ?? 0),
    figure("time", stopwatch(board.seconds)),
    isDaily ? figure("day streak", streak ?? "") : figure("score", board.score ?? 0),
  );
  const bests = table.board?.id === board.id ? table.new_bests.map((name) => BESTS[name]) : [];
  if (!bests.length) return [figures];
  return [figures, make("p", { class: "new-best" }, `★ New best: ${bests.join(", ")}`)];
}

/** @param {Board} board */
async function loadOutcome(board) {
  const [stats] = await status.load(() =>
    Promise.all([api("GET", "/stats"), fetchTable(board.id)]),
  );
  showSummary(stats, table);
  if (round.board.id !== board.id) return;
  const details = resultDetails(board, false);
  find("[data-details]").replaceChildren(...details);
  if (details[1]) round.view.announce(details[1].textContent ?? "");
}

/** @param {string | null} id a round that may be over; else the current one */
async function fetchTable(id) {
  const query = `mode=${table.mode}&difficulty=${table.difficulty}${id ? `&round=${id}` : ""}`;
  table = await api("GET", `/table?${query}`);
  clock.set(table.now);
  return table.board ?? blankBoard();
}

async function loadCurrentRound() {
  if (loading) return;
  loading = true;
  const board = await status.load(() => fetchTable(null));
  const { rows, status: state } = round.board;
  const keepsDraft = state === "playing" && (!rows.length || board.date === round.board.date);
  round.open(board, keepsDraft ? round.view.draft.pegs : undefined);
  loading = false;
}

/** Catches up with another tab or device. If that fails, what the page shows is still true. */
async function refresh() {
  if (document.hidden || loading || round.isSaving) return;
  const asked = round.board;
  try {
    const board = await fetchTable(asked.id);
    const isSameRound = board.date === asked.date && (asked.id === null || board.id === asked.id);
    if (board.id && isSameRound && round.board.id === asked.id) round.update(board);
    tick();
  } catch (error) {
    asApiError(error);
  }
}

function tick() {
  const { board } = round;
  const running = board.status === "playing" && board.rows.length > 0;
  const seconds = board.seconds + (running ? (Date.now() - shownAt) / 1000 : 0);
  setText(find("[data-elapsed]"), board.status === "playing" ? stopwatch(seconds) : "");
  if (isDaily) tickDaily(board);
}

/** @param {Board} board */
function tickDaily(board) {
  const date = board.date ?? table.today;
  const left = clock.msUntil(table.next_daily_at) + Date.parse(date) - Date.parse(table.today);
  const playing = board.status === "playing";
  const day = dayName(date, { month: "short" });
  setText(find("[data-subheading]"), left > 0 ? `${day} · next in ${timeLeft(left)}` : day);

  const offer = { label: "Play it", run: () => loadCurrentRound().then(() => round.view.focus()) };
  if (left > 0) showBanner("");
  else if (playing && !board.rows.length && !round.isSaving) loadCurrentRound();
  else if (playing && left > -GRACE_MS) {
    showBanner(
      `A new code is out. You have ${timeLeft(left + GRACE_MS)} to finish this one first.`,
    );
  } else showBanner("A new daily code is ready.", offer);
}

document.querySelector("[data-share]")?.addEventListener("click", async () => {
  if (await share(shareText(round.board))) round.view.notify("Copied. Paste it anywhere.");
});
document.querySelector("[data-again]")?.addEventListener("click", () => {
  round.open(blankBoard());
  round.view.focus();
});
document.addEventListener("visibilitychange", refresh);
addEventListener("online", refresh);

clock.set(table.now);
round.open(table.board ?? blankBoard());
setInterval(tick, 1000);
