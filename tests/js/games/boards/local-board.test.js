import assert from "node:assert/strict";
import test from "node:test";
import { localBoard, newGame, play, randomCode } from "/static/games/boards/local-board.js";
import { EASY, SMALL } from "../variants.js";

function outcome(guesses, gaveUp = false) {
  const board = localBoard("practice", SMALL, { secret: "123", guesses, gaveUp });
  return [board.status, board.score, board.secret];
}

test("the secret and the score come only with the end", () => {
  assert.deepEqual(outcome(["124"]), ["playing", null, null]);
  assert.deepEqual(outcome(["123"]), ["won", 1, "123"]);
});

test("solving on the last row is a win, and a loss scores one more than the last row", () => {
  assert.deepEqual(outcome(["124", "123"]), ["won", 2, "123"]);
  assert.deepEqual(outcome(["124", "321"]), ["lost", 3, "123"]);
  assert.deepEqual(outcome([], true), ["lost", 3, "123"]);
});

test("rows carry their clues, and time runs from the first", (t) => {
  t.mock.timers.enable({ apis: ["Date"], now: 1 });
  const round = newGame("123");
  for (const code of ["134", "321"]) {
    t.mock.timers.tick(5000);
    play(round, code);
  }
  const { rows, seconds } = localBoard("practice", SMALL, round);
  assert.deepEqual(rows[1], { turn: 2, code: "321", exact: 1, misplaced: 2 });
  assert.equal(seconds, 5);
});

test("a code is built on a board of one row", () => {
  assert.deepEqual(localBoard("duel", SMALL, newGame()).max_guesses, 1);
});

test("a random code can be any of its variant's, and no other", () => {
  const drawn = (variant) => new Set(Array.from({ length: 2000 }, () => randomCode(variant)));
  const distinct = [...drawn(SMALL)];
  assert.equal(distinct.length, 4 * 3 * 2);
  assert.ok(distinct.every((code) => /^[1-4]{3}$/.test(code) && new Set(code).size === 3));
  assert.deepEqual(drawn({ ...EASY, pegs: 2, colours: 2 }), new Set(["11", "12", "21", "22"]));
});
