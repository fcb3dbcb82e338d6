import assert from "node:assert/strict";
import test from "node:test";
import { explain, raceStatus } from "/static/social/races/messages.js";

const plain = (text) => text.replace(/[\u2068\u2069]/g, "").replace("\u00a0", " ");
const rival = { name: "rival", progress: "playing", clues: [{}, {}, {}] };
const solved = { ...rival, progress: "solved" };

test("there is no news until time is short or a rematch is offered", () => {
  assert.equal(raceStatus({}, rival, true, null), "");
  const eager = { ...rival, wants_rematch: true };
  assert.equal(plain(raceStatus({}, eager, true, 2)), "rival wants a rematch.");
});

test("when time is short, each racer is told what is left to do", () => {
  assert.equal(plain(raceStatus({}, rival, true, 5)), "Crack it to win. 5 min left.");
  assert.equal(plain(raceStatus({}, rival, false, 5)), "rival has 5 min to finish.");
  const behind = plain(raceStatus({}, solved, true, 1));
  assert.equal(behind, "rival cracked it in 3. Do it in 2 to win. 1 min left.");
  assert.match(raceStatus({ outcome: "lost" }, solved, true, 1), /They win, but you can finish/);
});

test("a result says how each did, and why that decides it", () => {
  const room = { outcome: "won", reason: "out_of_reach" };
  assert.equal(
    plain(explain(room, { ...solved, you: true }, rival)),
    "You cracked it in 3. rival is still playing. rival could no longer do it in fewer.",
  );
});
