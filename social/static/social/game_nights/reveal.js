// What the big screen shows after a round: the code, the working, the standings and the podium.
// It moves on by itself until the host takes over, with a button, the arrow keys or a clicker.

/** @import { RoomOut as Room } from "#api" */
import { drawCode, peg } from "../../games/pegs.js";
import { stopwatch } from "../../games/time.js";
import { fetchFragment } from "../../site/api.js";
import { find, make, redraw, setText } from "../../site/dom.js";
import { gettext, ngettext } from "../../site/language.js";
import { animalAt, drawStanding, hasCracked, nameIn, nightOf } from "./game-night.js";

/** @type {Record<string, number>} */
const LINGER_MS = { code: 7000, working: 10000, standings: 10000 };
/** @type {Record<string, number>} */
const KEYS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };
/** The most rows that each layout of the standings has room for. */
const SIZES = [6, 14, 27, 40];
const CONFETTI = 36;

export class Reveal {
  #root = find("[data-screen]");
  /** @type {Room | null} while there is a round to show */
  #room = null;
  #scene = "";
  #step = 0;
  #timer = 0;

  constructor() {
    for (const tab of document.querySelectorAll("[data-show]")) {
      tab.addEventListener("click", () => this.#takeOver(tab.getAttribute("data-show") ?? "", 0));
    }
    document.addEventListener("click", ({ target }) => {
      const by =
        target instanceof Element && target.closest("[data-step]")?.getAttribute("data-step");
      if (by) this.#takeOver(...this.#beside(Number(by)));
    });
    document.addEventListener("keydown", (event) => {
      if (!this.#room || !KEYS[event.key] || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      this.#takeOver(...this.#beside(KEYS[event.key]));
    });
  }

  /** @param {Room} room */
  show(room) {
    const before = this.#room;
    const { secret, stage, standings_hidden } = nightOf(room);
    this.#room = secret ? room : null;
    redraw(find("[data-secret]"), ...(secret ? [drawCode(secret)] : []));
    if (!secret) {
      redraw(find("[data-working]"));
      redraw(find("[data-confetti]"));
      this.#takeOver("", 0);
      return;
    }
    setText(find("[data-cracked]"), whoCracked(room));
    showStandings(room, standings_hidden ? [] : room.standings);
    find('[data-show="podium"]').hidden = stage !== "over";
    if (before?.starts_at !== room.starts_at) {
      this.#loadWorking(room);
      this.#play("code", 0);
    } else if (stage !== nightOf(before).stage) this.#takeOver("podium", 0);
  }

  /** @param {Room} room */
  async #loadWorking({ id, round, starts_at }) {
    const holder = find("[data-working]");
    redraw(holder, make("p", { class: "screen-note" }, gettext("Working it out…")));
    const working = await fetchFragment(`/game-night/${id}/rounds/${round}/working/`, ".working");
    if (this.#room?.starts_at !== starts_at) return;
    const failed = gettext("Could not load the working. Reload the page to try again.");
    redraw(holder, working ?? make("p", { class: "screen-note" }, failed));
    this.#go(this.#scene, this.#step);
  }

  get #thoughts() {
    return [...document.querySelectorAll("[data-thought]")];
  }

  /**
   * The scene and step that are `by` steps after the current one.
   * @param {number} by
   * @returns {[string, number]}
   */
  #beside(by) {
    const steps = Math.max(1, this.#thoughts.length);
    /** @type {[string, number][]} */
    const all = [["code", 0]];
    for (let step = 0; step < steps; step += 1) all.push(["working", step]);
    all.push(["standings", 0]);
    if (this.#room && nightOf(this.#room).stage === "over") all.push(["podium", 0]);
    const here = all.findIndex(([scene, step]) => scene === this.#scene && step === this.#step);
    return all[here + by] ?? all[here];
  }

  /**
   * @param {string} scene
   * @param {number} step
   */
  #play(scene, step) {
    this.#takeOver(scene, step);
    if (!LINGER_MS[scene]) return;
    this.#timer = setTimeout(() => {
      // A host who plays is not at the screen to skip the explanation, so it is skipped for them.
      const skips = scene === "code" && this.#room && nightOf(this.#room).host_plays;
      const [next, nextStep] = skips ? ["standings", 0] : this.#beside(1);
      if (next !== scene || nextStep !== step) this.#play(next, nextStep);
    }, LINGER_MS[scene]);
  }

  /**
   * @param {string} scene
   * @param {number} step
   */
  #takeOver(scene, step) {
    clearTimeout(this.#timer);
    this.#go(scene, step);
  }

  /**
   * @param {string} scene
   * @param {number} step
   */
  #go(scene, step) {
    this.#scene = this.#root.dataset.scene = scene;
    this.#step = step;
    for (const tab of document.querySelectorAll("[data-show]")) {
      tab.setAttribute("aria-pressed", String(tab.getAttribute("data-show") === scene));
    }
    const thoughts = this.#thoughts;
    for (const each of thoughts) each.toggleAttribute("hidden", each !== thoughts[step]);
    const used = thoughts[step]?.getAttribute("data-thought")?.split(" ") ?? [];
    for (const row of document.querySelectorAll("[data-row]")) {
      row.classList.toggle("used", used.includes(row.getAttribute("data-row") ?? ""));
    }
  }
}

/** @param {Room} room */
function whoCracked({ standings }) {
  const guesses = standings.flatMap((each) => each.guesses.at(-1) ?? []);
  if (!guesses.length) return gettext("Nobody cracked this one.");
  const all = standings.length;
  const fewest = Math.min(...guesses);
  return [
    ngettext(
      "%(count)s of %(all)s cracked it.",
      "%(count)s of %(all)s cracked it.",
      guesses.length,
      { all },
    ),
    ngettext("The best took %(count)s guess.", "The best took %(count)s guesses.", fewest),
  ].join(" ");
}

/**
 * @param {Room} room
 * @param {Room["standings"]} standings
 */
function showStandings(room, standings) {
  const list = find("[data-standings]");
  const shown = standings.slice(0, SIZES.at(-1));
  list.dataset.fits = String(SIZES.find((most) => shown.length <= most));
  redraw(list, ...inTurn(shown.map((each) => drawStanding(room, each))));
  const placed = standings.filter((each) => each.rank <= 3 && hasCracked(each));
  const steps = placed.map((each) => drawStep(room, each));
  find("[data-no-solver]").hidden = !standings.length || placed.length > 0;
  redraw(find("[data-podium]"), ...steps);
  const confetti = Array.from({ length: steps.length && CONFETTI }, (_, at) =>
    peg(`${1 + (at % 6)}`),
  );
  redraw(find("[data-confetti]"), ...inTurn(confetti));
  for (const note of document.querySelectorAll("[data-if-hidden]")) {
    note.toggleAttribute("hidden", !nightOf(room).standings_hidden);
  }
}

/**
 * Draws a step of the podium. It shows the time, since that breaks ties between equal scores.
 * @param {Room} room
 * @param {Room["standings"][number]} standing
 */
function drawStep(room, standing) {
  const { seat, rank, score, seconds } = standing;
  const figures = [
    ngettext("%(count)s guess", "%(count)s guesses", score),
    stopwatch(seconds),
  ].join(" · ");
  return make(
    "li",
    { "data-rank": `${rank}` },
    animalAt(room, seat),
    make("span", { class: "name", translate: "no" }, nameIn(standing)),
    make("span", { class: "block" }, make("b", {}, `${rank}`), figures),
  );
}

/**
 * Numbers the elements, so that the CSS can animate them one after another.
 * @param {(HTMLElement | SVGElement)[]} elements
 */
function inTurn(elements) {
  elements.forEach((element, index) => {
    element.style.setProperty("--index", `${index}`);
    element.style.setProperty("--scatter", `${(index * 7) % 11}`);
  });
  return elements;
}
