// The duel's page: two people, one device, and a cover whenever it changes hands.

/** @import { Duel } from "./duel-game.js" */
import { ask } from "../../site/dialog.js";
import { asName, find, holdTaps, make, pageState, setText } from "../../site/dom.js";
import { keepOnDevice } from "../../site/save-status.js";
import { followOtherTabs, recall, remember } from "../../site/storage.js";
import { figure, Game, showBanner, showResult } from "../boards/game.js";
import { play } from "../boards/local-board.js";
import {
  advance,
  boardOf,
  builder,
  currentLeg,
  DRAW,
  newDuel,
  reopen,
  tally,
  winner,
} from "./duel-game.js";

const levels = pageState();
const form = /** @type {HTMLFormElement} */ (find("[data-setup]"));
const stored = recall("duel")?.value;
/** @type {Duel} */
let duel = stored?.legs ? reopen(stored, levels) : duelFromForm();
const board = () => boardOf(duel, currentLeg(duel));
const game = new Game({ check, giveUp, notesChanged, canGiveUp: isCracking }, board());
const { view } = game;

function duelFromForm() {
  const fields = new FormData(form);
  const difficulty = String(fields.get("difficulty"));
  const [first, second] = fields
    .getAll("name")
    .map((name, index) => String(name).trim() || `Player ${index + 1}`);
  const names = [first, second === first ? `${second} (2)` : second];
  return newDuel(names, levels[difficulty]);
}

/** @param {number} player */
function nameOf(player) {
  return asName(duel.names[player]);
}

function isCracking() {
  return currentLeg(duel).secret !== "";
}

function save() {
  keepOnDevice("duel", duel);
}

/** @param {"setup" | "cover" | "board"} phase */
function enter(phase) {
  const page = find("[data-game]");
  if (page.dataset.phase && page.dataset.phase !== phase) holdTaps(page);
  Object.assign(page.dataset, { phase, ready: "" });
  const [first, second] = tally(duel);
  const standing = `${nameOf(0)}: ${first} · ${nameOf(1)}: ${second}`;
  setText(find("[data-subheading]"), phase === "setup" ? "Two players, one device" : standing);
}

function showCover() {
  const [maker, breaker] = [builder(duel), 1 - builder(duel)].map(nameOf);
  const holder = isCracking() ? breaker : maker;
  setText(find("[data-cover] h2"), `Pass the device to ${holder}`);
  setText(
    find("[data-cover-text]"),
    isCracking() ? `${maker}’s code is hidden.` : `${maker} builds a code. ${breaker}, look away!`,
  );
  setText(find("[data-uncover]"), `I’m ${holder}`);
  game.open(board()); // With no draft, so that the page holds nothing of the code.
  enter("cover");
  find("[data-cover] h2").focus();
}

function uncover() {
  enter("board");
  game.open(board(), duel.notes);
  showProgress(false);
  view.focus();
}

/** A finished board has nothing to hide. */
function resume() {
  if (board().status === "playing") showCover();
  else uncover();
}

/** @param {boolean} justEnded */
function showProgress(justEnded) {
  const now = board();
  const maker = nameOf(builder(duel));
  const breaker = nameOf(1 - builder(duel));
  const task = isCracking()
    ? `${breaker}, crack ${maker}’s code.`
    : `${maker}, build a secret code, then press Check.`;
  showBanner(now.status === "playing" ? task : "");

  const best = winner(duel);
  let title =
    now.status === "won" ? `${breaker} cracked it in ${now.score}` : `${breaker} did not crack it`;
  if (best !== null) title = best === DRAW ? "It’s a draw" : `${nameOf(best)} wins!`;
  const scores = duel.legs.map((leg, index) => {
    const { status, score } = boardOf(duel, leg);
    return figure(nameOf((duel.opener + index + 1) % 2), status === "won" ? `${score}` : "✕");
  });
  const details = best === null ? [] : [make("dl", { class: "figures" }, ...scores)];
  showResult(now, { justEnded, title, details });
  setText(find("[data-advance]"), best === null ? "Swap roles" : "Rematch");
  enter("board");
}

/** @param {string} code */
function check(code) {
  const leg = currentLeg(duel);
  if (isCracking()) {
    play(leg, code);
    view.startNextRow();
    playOn();
    return;
  }
  leg.secret = code;
  duel.notes = {};
  save();
  showCover();
}

function giveUp() {
  currentLeg(duel).gaveUp = true;
  playOn();
}

function playOn() {
  save();
  game.update(board());
  showProgress(board().status !== "playing");
}

function notesChanged() {
  duel.notes = view.draft.notes;
  save();
}

/** @param {Duel} next */
function goOnWith(next) {
  duel = next;
  save();
  showCover();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  goOnWith(duelFromForm());
});
find("[data-uncover]").addEventListener("click", uncover);
find("[data-advance]").addEventListener("click", () => goOnWith(advance(duel)));
for (const quit of document.querySelectorAll("[data-quit]")) {
  quit.addEventListener("click", async () => {
    const question = {
      title: "End this duel?",
      body: "Its tally is forgotten.",
      no: "Keep playing",
    };
    if (!(await ask({ ...question, yes: "End it" }))) return;
    remember("duel", null);
    enter("setup");
  });
}

followOtherTabs(
  "duel",
  () => duel,
  (theirs) => {
    duel = reopen(theirs, levels);
    resume();
  },
);

if (stored?.legs) {
  save();
  resume();
} else enter("setup");
