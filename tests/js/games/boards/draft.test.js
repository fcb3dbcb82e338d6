import assert from "node:assert/strict";
import test from "node:test";
import { Draft } from "/static/games/boards/draft.js";
import { EASY, SMALL } from "../variants.js";

function typed(code, variant = EASY) {
  const draft = new Draft(variant);
  for (const colour of code) draft.place(colour, draft.target);
  return draft;
}

const shown = (draft) => draft.pegs.map((colour) => colour || "-").join("");

test("colours fill the first empty slot, and a full row takes no more", () => {
  assert.equal(shown(typed("12")), "12--");
  assert.equal(shown(typed("12345")), "1234");
});

test("any peg can be replaced, and each edit undone", () => {
  const draft = typed("1234");
  draft.selected = 1;
  draft.place("6", draft.target);
  for (const state of ["1634", "1234", "123-", "12--", "1---"]) {
    assert.equal(shown(draft), state);
    draft.undo();
  }
  assert.equal(draft.canUndo, false);
});

test("undo takes back a keep and nothing else", () => {
  const draft = typed("1234");
  draft.toggleKept(0);
  draft.undo();
  assert.deepEqual(draft.notes, typed("1234").notes);
});

test("after a reload, undo takes back the loose pegs from the right", () => {
  const draft = new Draft(EASY, { pegs: [..."1234"], kept: [false, false, false, true] });
  draft.undo();
  assert.equal(shown(draft), "12-4");
});

test("removing empties the chosen slot, or else the last one that is not kept", () => {
  const draft = typed("1234");
  draft.toggleKept(3);
  draft.remove();
  assert.equal(shown(draft), "12-4");
  draft.selected = 0;
  draft.remove();
  assert.equal(shown(draft), "-2-4");
});

test("only kept pegs reach the next row, and a changed peg is no longer kept", () => {
  const draft = typed("1234");
  draft.toggleKept(0);
  draft.toggleKept(3);
  draft.copy("5554");
  draft.startNextRow();
  assert.equal(shown(draft), "---4");
  assert.equal(draft.canUndo, false);
});

test("moving stops at both ends", () => {
  const draft = typed("123", SMALL);
  const visited = [-1, -1, -1, -1, 1, 1, 1].map((step) => {
    draft.move(step);
    return draft.selected;
  });
  assert.deepEqual(visited, [2, 1, 0, 0, 1, 2, 2]);
});

test("notes come back whole from storage", () => {
  const draft = typed("12");
  draft.toggleKept(1);
  draft.mark({ "1:6": "no" });
  assert.deepEqual(new Draft(EASY, JSON.parse(JSON.stringify(draft.notes))).notes, {
    pegs: ["1", "2", "", ""],
    kept: [false, true, false, false],
    marks: { "1:6": "no" },
  });
});

test("a colour that stored notes cross out is crossed out in every place of the notepad", () => {
  const { marks } = new Draft(EASY, { crossed: ["6"], marks: { "2:6": "yes" } });
  assert.deepEqual(marks, { "1:6": "no", "2:6": "yes", "3:6": "no", "4:6": "no" });
});

test("stored pegs that the variant lacks, and mangled notes, are dropped", () => {
  assert.equal(shown(new Draft(SMALL, { pegs: [..."4512"] })), "4-1");
  assert.equal(shown(new Draft({ ...EASY, colours: 8 }, { pegs: [..."7890"] })), "78--");
  for (const notes of [null, 7, { pegs: 7, kept: 7, crossed: 7 }, { pegs: ["12", {}] }]) {
    assert.deepEqual(new Draft(EASY, notes).notes, typed("").notes);
  }
});

test("a short row cannot be checked, nor a repeat where the variant has none", () => {
  assert.equal(typed("12").fault, "Fill all 4 slots first.");
  assert.equal(typed("1122").fault, "");
  assert.equal(typed("121", SMALL).fault, "This code holds no colour twice.");
  assert.equal(typed("124", SMALL).fault, "");
});

test("notepad marks outlast a row and a reload, and anything else in storage is dropped", () => {
  const draft = new Draft(EASY, { pegs: ["1", "", "", ""], kept: [] });
  draft.mark({ "1:1": "no", "2:3": "yes", "4:4": "no" });
  draft.mark({ "4:4": "" });
  draft.startNextRow();
  const stored = JSON.parse(JSON.stringify(draft.notes));
  assert.deepEqual(new Draft(EASY, stored).marks, { "1:1": "no", "2:3": "yes" });
  assert.deepEqual(new Draft(EASY, { marks: "no" }).marks, {});
});
