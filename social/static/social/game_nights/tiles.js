// The big screen's grid of players. Tiles are reused, so that only what is new is animated.

/** @import { PlayerOut as Player } from "#api" */
import { drawClue } from "../../games/pegs.js";
import { find, make, redraw, setText, sprite } from "../../site/dom.js";
import { gettext, ngettext, number } from "../../site/language.js";
import { isDone } from "./game-night.js";

/** The most players that each size of tile has room for. */
const SIZES = [6, 12, 20, 30, 40];
const TRAIL = 5;

export class Tiles {
  /** @type {Map<number, HTMLElement>} by seat */
  #tiles = new Map();
  #list;
  #pegs;

  /**
   * @param {HTMLElement} list
   * @param {number} pegs
   */
  constructor(list, pegs) {
    this.#list = list;
    this.#pegs = pegs;
  }

  /** @param {Player[]} players */
  show(players) {
    this.#list.dataset.fits = String(SIZES.find((most) => players.length <= most));
    for (const [seat, tile] of this.#tiles) {
      if (players.some((player) => player.seat === seat)) continue;
      tile.remove();
      this.#tiles.delete(seat);
    }
    for (const player of players)
      this.#fill(this.#tiles.get(player.seat) ?? this.#add(player), player);
  }

  /** @param {Player} player */
  #add({ seat }) {
    const tile = make(
      "li",
      {},
      make("span", { class: "animal", "aria-hidden": "true" }),
      make("span", { class: "name", translate: "no" }),
      make("span", { class: "latest" }),
      make("span", { class: "trail", "aria-hidden": "true" }),
    );
    this.#tiles.set(seat, tile);
    this.#list.append(tile);
    return tile;
  }

  /**
   * @param {HTMLElement} tile
   * @param {Player} player
   */
  #fill(tile, player) {
    const { name, animal, online, progress, clues } = player;
    tile.dataset.progress = progress;
    tile.toggleAttribute("data-away", !online);
    setText(find(".animal", tile), animal);
    setText(find(".name", tile), name);
    redraw(find(".latest", tile), ...this.#latest(player));
    const earlier = isDone(player) ? clues : clues.slice(0, -1);
    redraw(
      find(".trail", tile),
      ...earlier.slice(-TRAIL).map((clue) => drawClue(clue, this.#pegs)),
    );
  }

  /** @param {Player} player */
  #latest(player) {
    const { progress, clues } = player;
    if (progress === "solved") {
      const said = ngettext(
        "Cracked in %(count)s guess",
        "Cracked in %(count)s guesses",
        clues.length,
      );
      const figure = make("b", { "aria-hidden": "true" }, number(clues.length));
      return [sprite("icon-check", "icon"), figure, make("span", { class: "sr-only" }, said)];
    }
    // Giving up and running out of guesses look the same, so that nobody is singled out.
    if (isDone(player)) return [make("small", {}, gettext("Done"))];
    const clue = drawClue(clues.at(-1) ?? null, this.#pegs);
    // The turn makes a repeated clue differ from the last, so that it is redrawn and animated.
    clue.dataset.turn = String(clues.length);
    return [clue];
  }
}
