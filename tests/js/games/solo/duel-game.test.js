import assert from "node:assert/strict";
import test from "node:test";
import {
  advance,
  builder,
  currentLeg,
  DRAW,
  newDuel,
  reopen,
  tally,
  winner,
} from "/static/games/solo/duel-game.js";
import { EASY } from "../variants.js";

const begun = () => newDuel(["one", "two"], { difficulty: "easy", ...EASY });
const FAILS = 11;

function crackIn(duel, guesses) {
  const rows = [...Array(guesses - 1).fill("5555"), "1234"].slice(0, EASY.max_guesses);
  Object.assign(currentLeg(duel), { secret: "1234", guesses: rows });
  return duel;
}

const game = (duel, first, second) => crackIn(advance(crackIn(duel, first)), second);

test("nobody wins until both have had a turn", () => {
  const duel = crackIn(begun(), 1);
  assert.deepEqual([winner(duel), winner(advance(duel)), tally(duel)], [null, null, [0, 0, 0]]);
});

test("fewer guesses wins, and the first player cracks second", () => {
  assert.equal(winner(game(begun(), 3, 2)), 0);
  assert.equal(winner(game(begun(), 10, FAILS)), 1);
});

test("equal scores draw, and so do two failures of any kind", () => {
  assert.equal(winner(game(begun(), 4, 4)), DRAW);
  const duel = advance(crackIn(begun(), FAILS));
  Object.assign(currentLeg(duel), { secret: "1234", gaveUp: true });
  assert.equal(winner(duel), DRAW);
});

test("a rematch has the other player build first, and the tally runs on", () => {
  const rematch = advance(game(begun(), 3, 2));
  assert.deepEqual([builder(begun()), builder(rematch), builder(advance(rematch))], [0, 1, 0]);
  const third = advance(game(rematch, 3, 2));
  assert.deepEqual(tally(game(third, FAILS, FAILS)), [1, 1, 1]);
});

test("one player's notes never reach the other", () => {
  const notes = { pegs: [..."1234"] };
  assert.deepEqual(advance({ ...begun(), notes }).notes, {});
  assert.deepEqual(advance({ ...game(begun(), 1, 1), notes }).notes, {});
});

test("a duel stored without colours or repeats takes those of its difficulty", () => {
  const stored = { ...begun(), level: { difficulty: "easy", pegs: 4, max_guesses: 10 } };
  assert.deepEqual(reopen(stored, { easy: begun().level }), begun());
});
