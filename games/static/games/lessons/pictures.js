// Pictures of what a task asks for and how a try went, for players who cannot read the words.

import { make, sprite } from "../../site/dom.js";
/** @import { Task } from "./tasks.js" */
import { gettext, ngettext, number } from "../../site/language.js";
import { clueInWords, drawClue, drawCode } from "../pegs.js";
import { drawMatch } from "../puzzles/match.js";
import { codesLeft, goalOf, groupsOf, rowOf } from "./tasks.js";

const FEW = 8;
const GROUPS_SHOWN = 6;

/** @param {Task} task */
export function drawAim(task) {
  if (task.kind === "earn") {
    const goal = make(
      "span",
      { class: "goal" },
      sprite("icon-flag", "icon"),
      drawClue(goalOf(task), task.pegs),
    );
    return [drawCode(task.secret), goal];
  }
  if (task.kind === "split") {
    const codes = codesLeft(task);
    return codes.length > FEW ? [] : [make("span", { class: "code-list" }, ...codes.map(drawCode))];
  }
  const holes = Array.from({ length: task.pegs }, () => make("i", {}, "?"));
  return [make("span", { class: "blanks", "aria-hidden": "true" }, ...holes)];
}

/** @param {boolean} isRight */
export function drawVerdict(isRight) {
  const label = isRight ? gettext("Right!") : gettext("Not yet.");
  const attributes = {
    class: `verdict ${isRight ? "right" : "wrong"}`,
    role: "img",
    "aria-label": label,
  };
  return make("span", attributes, sprite(isRight ? "icon-check" : "icon-close", "icon"));
}

/**
 * @param {Task} task
 * @param {string} code
 */
export function drawEarned(task, code) {
  const row = rowOf(task, code);
  const attributes = { class: "picture", role: "img", "aria-label": clueInWords(row) };
  return make("span", attributes, drawMatch(task.secret, code), drawClue(row, task.pegs));
}

/**
 * @param {Task} task
 * @param {string} code
 */
export function drawGroups(task, code) {
  const groups = groupsOf(task, code);
  const largest = groups[0].codes.length;
  const lines = groups.slice(0, GROUPS_SHOWN).map(({ clue, codes }) => {
    const bar = make("progress", {
      value: `${codes.length}`,
      max: `${largest}`,
      "aria-hidden": "true",
    });
    const shown = largest > FEW ? [bar, number(codes.length)] : codes.map(drawCode);
    return make("li", {}, drawClue(clue, task.pegs), ...shown);
  });
  const text = ngettext(
    "At worst, %(count)s code is left.",
    "At worst, %(count)s codes are left.",
    largest,
  );
  return [make("p", {}, text), make("ul", { class: "groups" }, ...lines)];
}
