// The host's controls, on the big screen and on the page of a host who plays.

/** @import { RoomOut as Room } from "#api" */
/** @import { Page } from "../rooms/actions.js" */
import { ask, closeDialogAround } from "../../site/dialog.js";
import { find, make, redraw, reveal } from "../../site/dom.js";
import { gettext } from "../../site/language.js";
import { sendAction } from "../rooms/actions.js";
import { nightOf, playersIn } from "./game-night.js";

/** @type {Record<string, { title: string, body: string, yes: string }>} */
const QUESTIONS = {
  "end-round": {
    title: gettext("End this round now?"),
    body: gettext("It counts as a loss for everybody who is still playing."),
    yes: gettext("End the round"),
  },
  finish: {
    title: gettext("Skip the rounds that are left?"),
    body: gettext("The standings so far become the final ones."),
    yes: gettext("Finish now"),
  },
  rematch: {
    title: gettext("Play again from round 1?"),
    body: gettext("These results stay under Past game nights, on Together."),
    yes: gettext("Play again"),
  },
};

/** @param {Room} room */
function closingQuestion(room) {
  const { stage } = nightOf(room);
  const kept = gettext(
    "It ends for everybody. The results stay under Past game nights, on Together.",
  );
  const cutShort = stage === "round" ? QUESTIONS["end-round"].body : "";
  const body = stage === "lobby" ? gettext("It ends for everybody.") : `${kept} ${cutShort}`;
  return { title: gettext("Close this game night?"), body, yes: gettext("Close it") };
}

/** @param {Page} page */
export function listenToHost(page) {
  document.addEventListener("click", async ({ target }) => {
    const control = target instanceof Element && target.closest("button");
    if (!control) return;
    const { order, readmit } = control.dataset;
    if (readmit) sendAction(page, "POST", `seats/${readmit}/readmit`);
    if (!order) return;
    // Read the round now, since it may move on while the confirmation is open.
    const { round } = page.room;
    closeDialogAround(control);
    const question = order === "close" ? closingQuestion(page.room) : QUESTIONS[order];
    if (question && !(await ask({ ...question, no: gettext("Cancel") }))) return;
    sendAction(page, "POST", `${order}?round=${round}`);
  });
  document.addEventListener("change", async ({ target }) => {
    if (!(target instanceof HTMLInputElement && target.dataset.rule)) return;
    target.dataset.saving = "";
    await sendAction(page, "PATCH", "party", { [target.dataset.rule]: target.checked });
    delete target.dataset.saving;
    showControls(page.room, page.you.host);
  });
}

/**
 * @param {Room} room
 * @param {boolean} isHost
 */
export function showControls(room, isHost) {
  const party = nightOf(room);
  for (const part of document.querySelectorAll("[data-during]")) {
    const stages = part.getAttribute("data-during")?.split(" ");
    reveal(part, isHost && Boolean(stages?.includes(party.stage)));
  }
  for (const link of document.querySelectorAll("[data-download]")) {
    if (party.night) link.setAttribute("href", `/game-night/${party.night}/results.csv`);
    reveal(link, party.hosted && party.stage === "over");
  }
  for (const start of document.querySelectorAll('[data-order="start"]')) {
    start.toggleAttribute("disabled", playersIn(room).length < 2);
  }
  for (const box of document.querySelectorAll("input[data-rule]:not([data-saving])")) {
    if (!(box instanceof HTMLInputElement)) continue;
    box.checked = box.dataset.rule === "locked" ? party.locked : party.standings_hidden;
  }
  const removed = party.removed.map(({ seat, name }) => {
    const label = gettext("Let %(name)s back in", { name });
    const attributes = { class: "chip", "data-readmit": `${seat}`, "aria-label": label };
    const who = make("span", { class: "who muted", translate: "no" }, name);
    return make("li", {}, who, make("button", attributes, gettext("Let back in")));
  });
  redraw(find("[data-removed]"), ...removed);
}
