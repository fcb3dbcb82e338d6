import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import { scoreGuess } from "/static/games/clues.js";

const SERVERS_CLUES = `
import itertools, json, sys
from games.engine.rules import clue_for
pegs, colours, step = map(int, sys.argv[1:])
codes = list(map("".join, itertools.product("12345678"[:colours], repeat=pegs)))
pairs = itertools.product(codes[::step], codes[:: step if pegs > 4 else 1])
json.dump([[secret, guess, *clue_for(secret, guess)] for secret, guess in pairs], sys.stdout)
`;

for (const [pegs, colours, step] of [
  [4, 4, 1],
  [4, 6, 23],
  [5, 6, 53],
  [6, 6, 311],
  [6, 8, 1753],
]) {
  test(`clues agree with the server's for ${pegs} pegs of ${colours} colours`, () => {
    const command = ["-c", SERVERS_CLUES, pegs, colours, step];
    const cases = JSON.parse(execFileSync(".venv/bin/python", command, { maxBuffer: 2 ** 24 }));
    assert.ok(cases.length > 20_000);
    for (const [secret, guess, exact, misplaced] of cases) {
      assert.deepEqual(scoreGuess(secret, guess), { exact, misplaced }, `${guess} on ${secret}`);
    }
  });
}

test("clues agree with pairing pegs off one by one, on every custom shape", () => {
  let seed = 1;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  for (let tries = 0; tries < 20_000; tries += 1) {
    const [length, colours] = [3 + (tries % 4), 4 + (tries % 5)];
    const [secret, guess] = [0, 1].map(() => Array.from({ length }, () => 1 + below(colours)));
    const [left, loose] = [secret, guess].map((code) =>
      code.filter((_, at) => secret[at] !== guess[at]),
    );
    const paired = loose.filter((peg) => left.includes(peg) && left.splice(left.indexOf(peg), 1));
    const expected = { exact: length - loose.length, misplaced: paired.length };
    assert.deepEqual(scoreGuess(secret.join(""), guess.join("")), expected);
  }
});
