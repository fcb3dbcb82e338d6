// Both boards side by side, once both are over. The server draws them.

/** @import { RoomOut as Room } from "#api" */
import { backOff, fetchFragment } from "../../site/api.js";
import { find, redraw } from "../../site/dom.js";

const TRIES = 8;
const holder = find("[data-sides-from]");
/** @type {string | null} */
let shownFor = null;

/** @param {Room} room */
export async function showBothBoards({ board, players }) {
  const isOver = players.every(({ progress }) => progress !== "playing");
  const id = isOver && board ? board.id : null;
  if (id === shownFor) return;
  shownFor = id;
  draw();
  for (let tries = 1; id && id === shownFor && tries <= TRIES; tries += 1) {
    const sides = await fetchFragment(holder.dataset.sidesFrom ?? "", "[data-sides]");
    if (sides && id === shownFor) draw(...sides.children);
    if (sides && !sides.hasAttribute("data-pending")) return;
    await new Promise((resume) => setTimeout(resume, backOff(tries)));
  }
}

/** @param {Element[]} sides They take the place of the player's own board, which they repeat. */
function draw(...sides) {
  redraw(holder, ...sides);
  find("[data-board]").toggleAttribute("data-side-by-side", sides.length > 0);
}
