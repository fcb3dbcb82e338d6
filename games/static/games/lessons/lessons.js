// The lessons' page: their list, and one task after another on the board.

import { blockTaps, find, make, pageState, redraw, setText } from "../../site/dom.js";
/** @import { PuzzleRow } from "#api" */
/** @import { Notes } from "../boards/draft.js" */
/** @import { Task } from "./tasks.js" */
/** @typedef {{ slug: string, title: string, tasks: Task[] }} Lesson */
import { gettext } from "../../site/language.js";
import { recall, remember } from "../../site/storage.js";
import { Game } from "../boards/game.js";
import { rowInWords } from "../boards/rows.js";
import { drawCode } from "../pegs.js";
import { labelAnswerRow, puzzleBoard, showBroken, showRemark } from "../puzzles/given-rows.js";
import { finish, isFinished } from "./finished.js";
import { pointTheWay } from "./hand.js";
import { drawAim, drawEarned, drawGroups, drawVerdict } from "./pictures.js";
import { anAnswer, brokenRow, givenRows, isRight, rowOf } from "./tasks.js";

const TRIES_BEFORE_HELP = { earn: 2, fit: 3, split: 4, crack: 6 };
const ROWS_KEPT = 10;

/** @type {Lesson[]} */
const lessons = pageState().lessons;
const page = find("[data-game]");
let lesson = lessons[0];
let step = 0;
let tries = 0;
/** @type {PuzzleRow[]} */
let rows = [];
const task = () => lesson.tasks[step];
const board = (/** @type {string | null} */ found = null) =>
  puzzleBoard({ ...task(), repeats: true }, rows, found);
const game = new Game({ check, notesChanged }, board());

function route() {
  const asked = lessons.find(
    ({ slug }) => slug === new URLSearchParams(location.search).get("lesson"),
  );
  Object.assign(page.dataset, { phase: asked ? "lesson" : "setup", ready: "" });
  setText(find("h1"), asked?.title ?? gettext("Lessons"));
  if (!asked) return showList();
  lesson = asked;
  const kept = recall("lesson")?.value;
  // A task is matched by its content, since a later release may add or reorder tasks.
  const unfinished = asked.tasks.findIndex((each) => nameOf(each) === kept?.task);
  if (unfinished < 0) begin(0);
  else begin(unfinished, kept);
}

/** @param {Task} task */
function nameOf({ text, ...content }) {
  return JSON.stringify([lesson.slug, content]);
}

function notesChanged() {
  remember("lesson", { task: nameOf(task()), tries, rows, notes: game.view.draft.notes });
  point();
}

function showList() {
  const next = lessons.find(({ slug }) => !isFinished(slug));
  for (const { slug } of lessons) {
    const link = find(`[data-lesson="${slug}"]`);
    find("[data-finished]", link).hidden = !isFinished(slug);
    link.classList.toggle("next-lesson", slug === next?.slug);
  }
  const done = lessons.filter(({ slug }) => isFinished(slug)).length;
  setText(
    find("[data-subheading]"),
    gettext("%(done)s of %(all)s finished", { done, all: lessons.length }),
  );
}

/** @param {string} query */
function go(query) {
  history.pushState(null, "", `${location.pathname}${query}`);
  blockTaps(page);
  route();
}

/**
 * @param {number} index
 * @param {{ tries: number, rows: PuzzleRow[], notes: Notes }} [kept] from before a reload
 */
function begin(index, kept) {
  [step, tries] = [index, kept?.tries ?? 0];
  rows = kept?.rows ?? givenRows(task());
  redraw(find("[data-aim]"), ...drawAim(task()));
  setText(find("[data-task] p"), task().text);
  find("[data-after]").hidden = find("[data-to-puzzles]").hidden = true;
  showSteps(index);
  showRemark();
  openBoard(kept?.notes);
  find("[data-task]").focus();
}

/** @param {number} done */
function showSteps(done) {
  const all = lesson.tasks.length;
  const label = gettext("%(done)s of %(all)s finished", { done, all });
  redraw(
    find("[data-subheading]"),
    make("span", { role: "img", "aria-label": label }, "★".repeat(done).padEnd(all, "☆")),
  );
}

/** @param {Notes} [notes] */
function openBoard(notes) {
  game.open(board(), notes);
  labelAnswerRow();
  notesChanged();
}

/** Points at the next thing to tap, in a guided task or after several wrong tries. */
function point() {
  const answer = task().guide || (tries >= TRIES_BEFORE_HELP[task().kind] && anAnswer(task()));
  pointTheWay(game.view, answer);
}

/** @param {string} code */
function check(code) {
  const { kind } = task();
  const right = isRight(task(), code);
  tries += 1;
  if (kind === "earn" || kind === "crack") {
    rows = [...rows, rowOf(task(), code)].slice(-ROWS_KEPT);
    game.view.startNextRow();
    openBoard(game.view.draft.notes);
    game.view.announce(rowInWords(board().rows[rows.length - 1]));
  }
  const verdict = right ? "right" : "wrong";
  if (kind === "earn") showRemark(verdict, drawVerdict(right), drawEarned(task(), code));
  else if (kind === "split")
    showRemark(verdict, drawVerdict(right), drawCode(code), ...drawGroups(task(), code));
  else if (right) showRemark(verdict, drawVerdict(right), drawCode(code));
  else if (kind === "fit") showBroken(rows, brokenRow(task(), code), code);
  if (right) succeed(code);
  else point();
}

/** @param {string} code */
function succeed(code) {
  game.open(board(code));
  remember("lesson", null);
  pointTheWay(game.view);
  showSteps(step + 1);
  if (step + 1 === lesson.tasks.length) {
    finish(lesson.slug);
    find("[data-remark]").append(make("p", { class: "new-best" }, gettext("★ Lesson finished")));
    find("[data-to-puzzles]").hidden = false;
  }
  find("[data-after]").hidden = false;
  blockTaps(find("[data-after]"));
  find("[data-onward]").focus();
}

find("[data-onward]").addEventListener("click", () => {
  const next = lessons[lessons.indexOf(lesson) + 1];
  if (lesson.tasks[step + 1]) begin(step + 1);
  else go(next ? `?lesson=${next.slug}` : "");
});
for (const link of document.querySelectorAll("a[data-lesson]")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    go(link.getAttribute("href") ?? "");
  });
}
addEventListener("popstate", route);
route();
