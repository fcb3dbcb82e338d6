import assert from "node:assert/strict";
import test from "node:test";
import { initialsOf } from "/static/social/shared_boards/initials.js";

const tags = (...names) => [...initialsOf(names).values()];

test("a name gives its first two letters, once however often it comes", () => {
  assert.deepEqual(tags("owner", "a former member", "owner"), ["ow", "af"]);
});

test("names that begin alike take a letter that tells them apart", () => {
  assert.deepEqual(tags("anna", "anka"), ["an", "ak"]);
  assert.deepEqual(tags("player1", "player2"), ["p1", "p2"]);
});

test("no two tags are the same, even in another case or when the letters run out", () => {
  const names = ["AA", ...Array.from({ length: 14 }, (_, extra) => "a".repeat(extra + 3))];
  assert.equal(new Set(tags(...names).map((tag) => tag.toLowerCase())).size, names.length);
});

test("an Indic name gives its first syllable whole, with a digit if that is taken", () => {
  assert.deepEqual(tags("सीमा", "सीता", "प्रिया", "கோகிலா"), ["सी", "सी2", "प्रि", "கோ"]);
});
