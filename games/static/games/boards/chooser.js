// Choosing a custom board, from a page's tabs or from a form's difficulties.

/** @typedef {{ name: string, codes: number, guesses: number, isWithinReach: boolean }} Custom */
import { openDialog } from "../../site/dialog.js";
import { find, make, redraw, setText } from "../../site/dom.js";
import { gettext } from "../../site/language.js";
import { recall, remember } from "../../site/storage.js";
import { digitsOf, drawCode } from "../pegs.js";

const FIRST_OFFERED = "3x4n";
/** @type {Record<string, Custom>} by level, such as 5x8 or 4x6n */
const BOARDS = JSON.parse(find("#custom-boards").innerHTML);
const template = /** @type {HTMLTemplateElement} */ (find("[data-chooser]"));
const dialog = find("dialog", /** @type {ParentNode} */ (template.content.cloneNode(true)));
const form = /** @type {HTMLFormElement} */ (find("form.fields", dialog));
document.body.append(dialog);

function chosen() {
  const fields = new FormData(form);
  return `${fields.get("pegs")}x${fields.get("colours")}${fields.has("repeats") ? "" : "n"}`;
}

/** @param {string} difficulty */
function choose(difficulty) {
  /** @type {Record<string, string>} */
  const values = {
    pegs: difficulty[0],
    colours: difficulty[2],
    repeats: difficulty[3] ? "" : "on",
  };
  for (const input of form.querySelectorAll("input"))
    input.checked = input.value === values[input.name];
  draw();
}

function draw() {
  const difficulty = chosen();
  const board = BOARDS[difficulty];
  const holes = Array.from({ length: Number(difficulty[0]) }, () => make("i"));
  const colours = drawCode(digitsOf({ colours: Number(difficulty[2]) }).join(""));
  redraw(find("[data-preview]", dialog), make("span", { class: "holes" }, ...holes), colours);
  let size = gettext("Without repeats, a board needs at least as many colours as pegs.");
  if (board)
    size = gettext("%(codes)s possible codes, and %(guesses)s guesses.", {
      codes: board.codes,
      guesses: board.guesses,
    });
  const limit =
    board?.isWithinReach === false
      ? gettext("Too many for the review, the coach and the bots.")
      : "";
  setText(find("[data-size-of-board]", dialog), `${size} ${limit}`);
  find("[value=yes]", dialog).toggleAttribute("disabled", !board);
  for (const preset of dialog.querySelectorAll("[data-preset]")) {
    preset.setAttribute("aria-pressed", String(preset.getAttribute("data-preset") === difficulty));
  }
}

/** @returns {Promise<string | null>} */
async function ask() {
  const known = [new URLSearchParams(location.search).get("difficulty"), recall("board")?.value];
  choose(known.find((difficulty) => Object.hasOwn(BOARDS, difficulty)) ?? FIRST_OFFERED);
  Object.assign(dialog, { returnValue: "" });
  if ((await openDialog(dialog)) !== "yes") return null;
  remember("board", chosen());
  return chosen();
}

form.addEventListener("change", draw);
for (const preset of dialog.querySelectorAll("[data-preset]")) {
  preset.addEventListener("click", () => choose(preset.getAttribute("data-preset") ?? ""));
}

const opener = find("[data-choose-board]");
opener.addEventListener("click", async () => {
  const difficulty = await ask();
  const radio = document.querySelector("[data-custom-choice] input");
  if (difficulty && radio instanceof HTMLInputElement) {
    Object.assign(radio, { value: difficulty, checked: true, disabled: false });
    find("[data-custom-choice]").hidden = false;
    setText(find("[data-custom-choice] span"), BOARDS[difficulty].name);
  } else if (difficulty) location.assign(`?difficulty=${difficulty}`);
});
