// What if: a guess of the player's choosing at one row of a finished round, and what it would do.

import { api, asApiError } from "../../site/api.js";
import { make, pageState } from "../../site/dom.js";
/** @import { BoardOut, WhatIf } from "#api" */
import { gettext, number } from "../../site/language.js";
import { Game } from "../boards/game.js";
import { scoreGuess } from "../clues.js";
import { drawClue, drawCode } from "../pegs.js";
import { puzzleBoard, showRemark } from "../puzzles/given-rows.js";

/** @type {{ board: BoardOut, turn: number }} */
const { board, turn } = pageState();
const played = board.rows[turn - 1].code;
const earlier = puzzleBoard(board, board.rows.slice(0, turn - 1));
let lastTried = "";
const game = new Game({ check, isSpent: (code) => code === lastTried }, earlier);
/** @type {Map<string, WhatIf>} */
const answers = new Map();

/** @param {string} code */
async function answerFor(code) {
  const query = new URLSearchParams({ turn: `${turn}`, code });
  const answer = answers.get(code) ?? (await api("GET", `/boards/${board.id}/what-if?${query}`));
  if (answer.groups) answers.set(code, answer);
  return answer;
}

/** @param {string} code */
async function check(code) {
  game.view.wait(gettext("Waiting for the site to answer."));
  showRemark("", make("p", { class: "muted" }, gettext("Trying it on every code…")));
  try {
    const [own, tried] = [await answerFor(played), await answerFor(code)];
    lastTried = tried.groups ? code : "";
    const delay = own.message ?? tried.message;
    showRemark("", ...(delay ? [make("p", {}, delay)] : comparison(code, tried, own)));
  } catch (error) {
    showRemark("", make("p", {}, asApiError(error).message));
  } finally {
    game.view.wait("");
  }
}

/** @param {WhatIf} answer */
const costOf = (answer) => answer.cost ?? answer.estimated_cost ?? 0;

/**
 * Rounds as the review does, and so never down to 0.
 * @param {WhatIf} answer
 */
function costInWords(answer) {
  const cost = costOf(answer);
  const digits = cost >= 0.95 ? 1 : 2;
  const values = { cost: cost ? Math.max(cost, 0.01).toFixed(digits) : "0" };
  return answer.cost === null
    ? gettext("About %(cost)s extra guesses", values)
    : gettext("%(cost)s extra guesses", values);
}

/**
 * @param {string} code
 * @param {WhatIf} tried
 * @param {WhatIf} own
 */
function verdict(code, tried, own) {
  if (tried.cost === 0) return gettext("Perfect! No guess is better.");
  if (code === played) return gettext("That is the row that was played.");
  if (costOf(tried) < costOf(own)) return gettext("Better than the row that was played!");
  return costOf(tried) > costOf(own)
    ? gettext("The row that was played is better.")
    : gettext("Just as good as the row that was played.");
}

/**
 * @param {string} code
 * @param {WhatIf} tried
 * @param {WhatIf} own
 */
function comparison(code, tried, own) {
  const line = (/** @type {string} */ guess, /** @type {WhatIf} */ answer) =>
    make("p", { class: "tried" }, drawCode(guess), costInWords(answer));
  const codes = tried.groups.reduce((sum, group) => sum + group.codes, 0);
  if (codes === 1) return onTheLastCode(code);
  const caption = gettext("%(codes)s codes were left. This many give each clue:", {
    codes: number(codes),
  });
  return [
    make("h2", {}, verdict(code, tried, own)),
    line(code, tried),
    code === played ? "" : line(played, own),
    make("p", { class: "muted" }, caption),
    drawGroups(code, tried),
    make("p", { class: "muted" }, gettext("★ is the clue that you would have got.")),
  ];
}

/** @param {string} code */
function onTheLastCode(code) {
  if (code === board.secret) return [make("h2", {}, gettext("Yes! That was the only code left."))];
  return [
    make("h2", {}, gettext("Only one code was left, and this was not it.")),
    make("p", { class: "muted" }, gettext("Can you find it? It fits every clue above.")),
  ];
}

/**
 * Draws a bar for each clue, and marks the one that the round's own code would have given.
 * @param {string} code
 * @param {WhatIf} answer
 */
function drawGroups(code, { groups }) {
  const real = scoreGuess(board.secret ?? "", code);
  const bars = groups.map((group) => {
    const isReal = group.exact === real.exact && group.misplaced === real.misplaced;
    const bar = make("span", { class: "group-bar" });
    bar.style.setProperty("--share", `${group.codes / groups[0].codes}`);
    return make(
      "li",
      {},
      isReal ? make("b", {}, "★") : "",
      number(group.codes),
      bar,
      drawClue(group, board.pegs),
    );
  });
  return make("ol", { class: "clue-groups" }, ...bars);
}

game.open(earlier);
showRemark("", make("p", {}, gettext("Build any guess, and see if it beats that row.")));
