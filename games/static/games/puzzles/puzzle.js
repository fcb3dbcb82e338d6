// The page of a puzzle by grade, the puzzle of the day, or one from the player's own rounds.

import { api, asApiError } from "../../site/api.js";
import { blockTaps, find, make, pageState, setText } from "../../site/dom.js";
/** @import { AnswerOut, LadderOut, PuzzleOut } from "#api" */
import { gettext, listOf, ngettext } from "../../site/language.js";
import { share } from "../../site/share.js";
import { showResult } from "../boards/game.js";
import { dayName } from "../time.js";
import { puzzleBoard } from "./given-rows.js";
import { PuzzleBoard } from "./puzzle-board.js";
import { showStep } from "./steps.js";

const CLEAN_TO_RISE = 3;
const TOP_GRADE = 5;

/** @type {{ kind: string, grade?: number | null }} */
const asked = pageState();
const board = new PuzzleBoard({ answered, refused: () => location.reload() });
let isLoading = false;

/** @param {typeof asked} request */
async function load(request) {
  if (isLoading) return;
  isLoading = true;
  try {
    show(await board.status.load(() => api("POST", "/puzzles", request)));
  } catch (error) {
    // The page then says that no missed code is left.
    if (asApiError(error).slug === "no_own_puzzle") location.reload();
    else setText(find(".loading .waiting"), asApiError(error).message);
  }
  isLoading = false;
}

/**
 * @param {PuzzleOut} puzzle
 * @param {AnswerOut} [answer] the one that has just solved it
 */
function show(puzzle, answer) {
  board.open(puzzle);
  for (const tab of document.querySelectorAll("[data-grade]")) {
    tab.setAttribute("aria-current", String(tab.getAttribute("data-grade") === `${puzzle.grade}`));
  }
  if (puzzle.kind === "ladder")
    history.replaceState(null, "", `?grade=${answer?.ladder?.grade ?? puzzle.grade}`);
  if (puzzle.date) setText(find("[data-subheading]"), dayName(puzzle.date));
  const details = [make("p", { class: "muted" }, howItWent(puzzle))];
  if (answer?.ladder) details.push(drawLadder(answer.ladder, puzzle.grade));
  const state = puzzleBoard(puzzle, puzzle.rows, puzzle.secret);
  showResult(state, { justEnded: Boolean(answer), title: gettext("Solved!"), details });
  if (!puzzle.secret && puzzle.hints.length)
    showStep(puzzle, puzzle.hints, puzzle.hints.length - 1);
}

/** @param {PuzzleOut} puzzle */
function howItWent({ clean, hints, wrong_answers }) {
  if (clean) return gettext("A clean solve: first try, no hints.");
  const tries = ngettext("%(count)s try", "%(count)s tries", wrong_answers + 1);
  return listOf([tries, ngettext("%(count)s hint", "%(count)s hints", hints.length)]);
}

/**
 * @param {LadderOut} ladder
 * @param {number} played the puzzle's grade
 */
function drawLadder({ grade, run }, played) {
  if (grade > played)
    return make("p", { class: "new-best" }, gettext("★ Up to grade %(grade)s", { grade }));
  if (grade < played)
    return make("p", {}, gettext("The next is an easier one, of grade %(grade)s.", { grade }));
  const clean = Math.max(0, run);
  const stars = make(
    "span",
    { class: "stars", "aria-hidden": "true" },
    "★".repeat(clean).padEnd(CLEAN_TO_RISE, "☆"),
  );
  const text =
    grade === TOP_GRADE
      ? gettext("This is the top grade.")
      : ngettext(
          "%(count)s more clean solve to reach grade %(grade)s.",
          "%(count)s more clean solves in a row to reach grade %(grade)s.",
          CLEAN_TO_RISE - clean,
          { grade: grade + 1 },
        );
  return make("p", { class: "small" }, stars, text);
}

/** @param {AnswerOut} answer */
function answered(answer) {
  if (answer.secret) show(answer, answer);
}

find("[data-hint]").addEventListener("click", async () => {
  const { puzzle } = board;
  if (!puzzle) return;
  const { hints } = puzzle;
  blockTaps(find("[data-hint]"));
  if (!hints.at(-1)?.done) {
    const step = await board.send(`hint?step=${hints.length + 1}`);
    if (!step) return;
    hints.push(step);
  }
  showStep(puzzle, hints, hints.length - 1);
});

find("[data-explain]").addEventListener("click", async () => {
  const { puzzle } = board;
  if (!puzzle) return;
  const steps = await board.status.load(() => api("GET", `/puzzles/${puzzle.id}/explanation`));
  if (puzzle !== board.puzzle) return;
  find("[data-result]").hidden = true;
  showStep(puzzle, steps, 0);
  find('[data-turn="1"]').focus();
});

document.querySelector("[data-next]")?.addEventListener("click", async () => {
  await load({ kind: asked.kind });
  board.view.focus();
});

document.querySelector("[data-share]")?.addEventListener("click", async () => {
  const { puzzle } = board;
  if (!puzzle?.date) return;
  const day = dayName(puzzle.date, { year: "numeric" });
  const marks = `${"💡".repeat(puzzle.hints.length)}${"❌".repeat(Math.min(puzzle.wrong_answers, 10))}✅`;
  const title = gettext("Code Breaker’s puzzle of the day, %(day)s", { day });
  const text = [title, `${marks} ${howItWent(puzzle)}`, location.origin + location.pathname];
  if (await share(text.join("\n"))) board.view.notify(gettext("Copied. Paste it anywhere."));
});

load(asked);
