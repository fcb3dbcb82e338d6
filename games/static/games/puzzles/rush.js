// Rush: as many puzzles as three minutes allow. The server's clock decides.

import { api } from "../../site/api.js";
import { keepAwake } from "../../site/awake.js";
import { blockTaps, find, pageState, REACTION_MS, setText } from "../../site/dom.js";
/** @import { AnswerOut, RushOut } from "#api" */
import { gettext, ngettext } from "../../site/language.js";
import { ServerClock, stopwatch } from "../time.js";
import { PuzzleBoard } from "./puzzle-board.js";

const CHEER_MS = 2000;

const heading = find("h1").textContent ?? "";
const board = new PuzzleBoard({ answered, refused: catchUp });
const clock = new ServerClock();
const page = find("[data-game]");
/** @type {RushOut | null} */
let rush = null;
let isAsking = false;
let cheering = 0;

/** @param {RushOut} latest */
function show(latest) {
  rush = latest;
  clock.set(latest.now);
  page.dataset.phase = latest.puzzle ? "rush" : "setup";
  keepAwake(Boolean(latest.puzzle));
  if (!latest.puzzle) showEnd(latest);
  else if (latest.puzzle.id !== board.puzzle?.id) {
    board.open(latest.puzzle);
    board.view.focus();
  }
  tick();
}

/** @param {RushOut} ended */
function showEnd({ solved, best_before: before }) {
  const card = find("[data-rush]");
  const title = ngettext(
    "Time is up: %(count)s puzzle solved",
    "Time is up: %(count)s puzzles solved",
    solved,
  );
  setText(find("h2", card), title);
  setText(
    find("[data-best]"),
    gettext("Your record: %(best)s", { best: Math.max(solved, before ?? 0) }),
  );
  setText(find("[data-start]"), gettext("Play again"));
  find(".new-best", card).hidden = before === null || solved <= before;
  find("h2", card).focus();
  blockTaps(card, REACTION_MS);
}

/** @param {AnswerOut} answer */
function answered({ rush: latest, breaks }) {
  if (!latest) return;
  // Repeating a wrong answer costs no time.
  const hasCost = latest.ends_at !== rush?.ends_at;
  show(latest);
  if (!latest.puzzle) return;
  if (!breaks) cheer();
  else if (hasCost) find("[data-remark] p").append(" ", gettext("That cost 10 seconds."));
}

/** Shows "Solved!" in the heading, since the next puzzle is already on the board. */
function cheer() {
  setText(find("h1"), gettext("Solved!"));
  board.view.announce(gettext("Solved!"));
  clearTimeout(cheering);
  cheering = setTimeout(() => setText(find("h1"), heading), CHEER_MS);
}

/** @param {() => Promise<RushOut>} request */
async function ask(request) {
  if (isAsking) return;
  isAsking = true;
  try {
    show(await board.status.load(request));
  } finally {
    isAsking = false;
  }
}

function catchUp() {
  ask(() => api("GET", `/rushes/${rush?.id}`)).catch(() => location.reload());
}

function tick() {
  if (!rush?.puzzle) return setText(find("[data-subheading]"), gettext("Three minutes"));
  const left = Math.max(0, Math.ceil(clock.msUntil(rush.ends_at) / 1000));
  const values = { time: stopwatch(left), solved: rush.solved };
  setText(find("[data-subheading]"), gettext("%(time)s left · %(solved)s solved", values));
  if (!left && !board.view.waitingFor) catchUp();
}

find("[data-start]").addEventListener("click", () => ask(() => api("POST", "/rushes")));
setInterval(tick, 500);
Object.assign(page.dataset, { phase: "setup", ready: "" });
if (pageState()) show(pageState());
else tick();
