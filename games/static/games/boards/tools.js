// The tool that keeps a peg for the next row.

import { button, find } from "../../site/dom.js";
/** @import { Draft } from "./draft.js" */
import { gettext } from "../../site/language.js";
import { COLOURS, fillHolder } from "../pegs.js";

/**
 * Returns the holder's buttons. They are rebuilt only when their number changes, to keep the focus.
 * @param {HTMLElement} holder
 * @param {string[]} items
 * @param {(item: string, index: number) => HTMLButtonElement} makeButton
 */
export function buttonsFor(holder, items, makeButton) {
  if (holder.children.length !== items.length) holder.replaceChildren(...items.map(makeButton));
  return holder.querySelectorAll("button");
}

/**
 * @param {HTMLElement} root
 * @param {Draft} draft
 * @param {(slot: number) => void} onKeep
 */
export function showTools(root, draft, onKeep) {
  const keepers = buttonsFor(find("[data-keep]", root), draft.pegs, (_, slot) =>
    button({}, () => onKeep(slot)),
  );
  keepers.forEach((keeper, slot) => {
    const colour = draft.pegs[slot];
    fillHolder(keeper, colour, draft.kept[slot]);
    keeper.disabled = !colour;
    keeper.setAttribute(
      "aria-label",
      gettext("Keep peg %(slot)s, %(colour)s", {
        slot: slot + 1,
        colour: COLOURS[colour] ?? gettext("empty"),
      }),
    );
    keeper.setAttribute("aria-pressed", String(draft.kept[slot]));
  });
}
