// The thinking tools: crossing out a colour, and keeping a peg for the next row.

import { button, find } from "../../site/dom.js";
/** @import { Draft } from "./draft.js" */
import { gettext } from "../../site/language.js";
import { COLOURS, fillHolder, peg } from "../pegs.js";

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
 * @param {{ onCross(colour: string): void, onKeep(slot: number): void }} handlers
 */
export function showTools(root, draft, { onCross, onKeep }) {
  const crossers = buttonsFor(find("[data-cross]", root), draft.digits, (value) =>
    button(
      { "aria-label": gettext("Cross out %(colour)s", { colour: COLOURS[value] }), value },
      () => onCross(value),
      peg(value),
    ),
  );
  for (const crosser of crossers) {
    crosser.classList.toggle("crossed", draft.crossed.has(crosser.value));
    crosser.setAttribute("aria-pressed", String(draft.crossed.has(crosser.value)));
  }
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
