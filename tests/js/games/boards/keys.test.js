import assert from "node:assert/strict";
import test from "node:test";
import { digitOf } from "/static/games/boards/keys.js";

test("digits work on any layout", () => {
  for (const event of [
    { key: "é", code: "Digit2" },
    { key: "2", code: "Digit2", shiftKey: true },
    { key: "२", code: "Digit2" },
    { key: "Dead", code: "Digit2" },
    { key: "2", code: "Numpad2" },
    { key: "2", code: "Digit8" },
  ]) {
    assert.equal(digitOf(event), "2", event.key);
  }
});

test("other keys are no digit", () => {
  assert.equal(digitOf({ key: "@", code: "Digit2", shiftKey: true }), "");
  assert.equal(digitOf({ key: "ArrowDown", code: "Numpad2" }), "");
});
