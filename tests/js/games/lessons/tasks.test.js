import assert from "node:assert/strict";
import test from "node:test";
import { anAnswer, brokenRow, groupsOf, isRight } from "/static/games/lessons/tasks.js";

const task = (fields) => ({ pegs: 4, colours: 6, rows: "", guide: "", ...fields });

test("any code that fits is right, and a wrong one names its first broken row", () => {
  const fit = task({ kind: "fit", secret: "3632", rows: "1122 1344" });
  assert.deepEqual(
    ["3523", "1555", "5555"].map((code) => brokenRow(fit, code)),
    [0, 2, 1],
  );
  assert.ok(isRight(fit, anAnswer(fit)));
});

test("an opening splits the codes as Knuth counted them", () => {
  const split = task({ kind: "split", most: 299 });
  const worst = ["1111", "1112", "1122", "1123", "1234"].map(
    (code) => groupsOf(split, code)[0].codes.length,
  );
  assert.deepEqual(worst, [625, 317, 256, 276, 312]);
  assert.equal(anAnswer(split), "1122");
});
