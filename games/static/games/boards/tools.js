// The thinking tools: beside the board on a wide screen, in a sheet on a narrow one.

/** @import { Draft } from "./draft.js" */
import { closeDialogAround, openAsSheet } from "../../site/dialog.js";
import { button, find } from "../../site/dom.js";
import { COLOURS, fillHolder, peg } from "../pegs.js";

export class Tools {
  #keep = find("[data-keep]");
  #giveUp = find("[data-give-up]");
  #onKeep;
  #crossers;

  /** @param {{ onCross(colour: string): void, onKeep(slot: number): void, onGiveUp(): void }} handlers */
  constructor({ onCross, onKeep, onGiveUp }) {
    this.#onKeep = onKeep;
    this.#crossers = Object.entries(COLOURS).map(([colour, name]) =>
      button(
        { "aria-label": `Cross out ${name}`, value: colour },
        () => onCross(colour),
        peg(colour),
      ),
    );
    find("[data-cross]").append(...this.#crossers);
    this.#giveUp.addEventListener("click", () => {
      closeDialogAround(this.#giveUp);
      onGiveUp();
    });
    find("[data-open-tools]").addEventListener("click", () =>
      openAsSheet(find("[data-tools]"), find("[data-tools-sheet]")),
    );
  }

  /**
   * @param {Draft} draft
   * @param {{ playing: boolean, canGiveUp: boolean }} state
   */
  show(draft, { playing, canGiveUp }) {
    find("[data-thinking]").hidden = !playing;
    this.#giveUp.hidden = !canGiveUp;
    for (const crosser of this.#crossers) {
      crosser.classList.toggle("crossed", draft.crossed.has(crosser.value));
      crosser.setAttribute("aria-pressed", String(draft.crossed.has(crosser.value)));
    }
    if (this.#keep.children.length !== draft.pegs.length) {
      this.#keep.replaceChildren(
        ...draft.pegs.map((_, slot) => button({}, () => this.#onKeep(slot))),
      );
    }
    this.#keep.querySelectorAll("button").forEach((keeper, slot) => {
      const colour = draft.pegs[slot];
      fillHolder(keeper, colour, draft.kept[slot]);
      keeper.disabled = !colour;
      keeper.setAttribute("aria-label", `Keep peg ${slot + 1}, ${COLOURS[colour] ?? "empty"}`);
      keeper.setAttribute("aria-pressed", String(draft.kept[slot]));
    });
  }
}
