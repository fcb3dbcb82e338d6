// Rush: as many puzzles as three minutes allow. The server's clock decides.

import { api } from "../../site/api.js";
import { keepAwake } from "../../site/awake.js";
import { find, holdTaps, NOTICING_MS, pageState, setText } from "../../site/dom.js";
/** @import { AnswerOut, RushOut } from "#api" */
import { gettext, ngettext } from "../../site/language.js";
import { ServerClock, stopwatch } from "../time.js";
import { PuzzleTable } from "./puzzle-table.js";

const CHEER_MS = 2000;

const heading = find("h1").textContent ?? "";
const table = new PuzzleTable({ answered, refused: catchUp });
const clock = new ServerClock();
const page = find("[data-game]");
/** @type {RushOut | null} */
let rush = null;
let isAsking = false;
let cheering = 0;

/** @param {RushOut} news */
function show(news) {
  rush = news;
  clock.set(news.now);
  page.dataset.phase = news.puzzle ? "rush" : "setup";
  keepAwake(Boolean(news.puzzle));
  if (!news.puzzle) showEnd(news);
  else if (news.puzzle.id !== table.puzzle?.id) {
    table.open(news.puzzle);
    table.view.focus();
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
    gettext("Your best: %(best)s", { best: Math.max(solved, before ?? 0) }),
  );
  setText(find("[data-start]"), gettext("Play again"));
  find(".new-best", card).hidden = before === null || solved <= before;
  find("h2", card).focus();
  holdTaps(card, NOTICING_MS);
}

/** @param {AnswerOut} answer */
function answered({ rush: news, breaks }) {
  if (!news) return;
  const hasCost = news.ends_at !== rush?.ends_at; // The same wrong answer again is free.
  show(news);
  if (!news.puzzle) return;
  if (!breaks) cheer();
  else if (hasCost) find("[data-remark] p").append(" ", gettext("That cost 10 seconds."));
}

/** In the heading, since the next puzzle is already on the board. */
function cheer() {
  setText(find("h1"), gettext("Solved!"));
  table.view.announce(gettext("Solved!"));
  clearTimeout(cheering);
  cheering = setTimeout(() => setText(find("h1"), heading), CHEER_MS);
}

/** @param {() => Promise<RushOut>} request */
async function ask(request) {
  if (isAsking) return;
  isAsking = true;
  try {
    show(await table.status.load(request));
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
  if (!left && !table.view.waitingFor) catchUp();
}

find("[data-start]").addEventListener("click", () => ask(() => api("POST", "/rushes")));
setInterval(tick, 500);
Object.assign(page.dataset, { phase: "setup", ready: "" });
if (pageState()) show(pageState());
else tick();
