// The duel's page: two people, one device, and a cover whenever it changes hands.

import { ask } from "../../site/dialog.js";
import { asName, blockTaps, find, make, pageState, setText } from "../../site/dom.js";
/** @import { Duel } from "./duel-game.js" */
import { gettext, ngettext, pgettext } from "../../site/language.js";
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
    .map(
      (name, index) => String(name).trim() || gettext("Player %(number)s", { number: index + 1 }),
    );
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
  keepOnDevice("duel", duel, duel.legs[0].secret !== "");
}

/** @param {"setup" | "cover" | "board"} phase */
function enter(phase) {
  const page = find("[data-game]");
  if (page.dataset.phase && page.dataset.phase !== phase) blockTaps(page);
  Object.assign(page.dataset, { phase, ready: "" });
  const [first, second] = tally(duel);
  const standing = `${nameOf(0)}: ${first} · ${nameOf(1)}: ${second}`;
  setText(
    find("[data-subheading]"),
    phase === "setup" ? gettext("Two players, one device") : standing,
  );
}

function showCover() {
  const [maker, breaker] = [builder(duel), 1 - builder(duel)].map(nameOf);
  const holder = isCracking() ? breaker : maker;
  setText(find("[data-cover] h2"), gettext("Pass the device to %(name)s", { name: holder }));
  setText(
    find("[data-cover-text]"),
    isCracking()
      ? gettext("%(maker)s’s code is hidden.", { maker })
      : gettext("%(maker)s builds a code. %(breaker)s, look away!", { maker, breaker }),
  );
  setText(find("[data-uncover]"), gettext("I’m %(name)s", { name: holder }));
  // Open it without the draft, so that no trace of the secret stays in the page.
  game.open(board());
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
    ? gettext("%(breaker)s, crack %(maker)s’s code.", { breaker, maker })
    : gettext("%(maker)s, build a secret code, then press Check.", { maker });
  showBanner(now.status === "playing" ? task : "");

  const best = winner(duel);
  let title =
    now.status === "won"
      ? ngettext(
          "%(name)s cracked it in %(count)s guess",
          "%(name)s cracked it in %(count)s guesses",
          now.rows.length,
          { name: breaker },
        )
      : gettext("%(name)s did not crack it", { name: breaker });
  if (best !== null)
    title =
      best === DRAW ? gettext("It’s a draw") : gettext("%(name)s wins!", { name: nameOf(best) });
  const scores = duel.legs.map((leg, index) => {
    const { status, score } = boardOf(duel, leg);
    return figure(nameOf((duel.opener + index + 1) % 2), status === "won" ? `${score}` : "✕");
  });
  const details = best === null ? [] : [make("dl", { class: "figures" }, ...scores)];
  showResult(now, { justEnded, title, details });
  setText(
    find("[data-advance]"),
    best === null ? gettext("Swap roles") : pgettext("duel", "Rematch"),
  );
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
      title: gettext("End this duel?"),
      body: gettext("Its tally is forgotten."),
      no: gettext("Keep playing"),
    };
    if (!(await ask({ ...question, yes: gettext("End it") }))) return;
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
