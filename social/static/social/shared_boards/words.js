// A shared board's result, in words.

/** @import { Credit, GroupRecord } from "#api" */
import { asName } from "../../site/dom.js";
import { gettext, ngettext } from "../../site/language.js";

/** @param {Credit} credit */
export function creditInWords({ name, turn, before, after }) {
  const values = { name: asName(name), turn, before, after };
  return before > after
    ? gettext("%(name)s cut %(before)s codes to %(after)s with row %(turn)s.", values)
    : gettext("%(name)s played row %(turn)s.", values);
}

/** @param {GroupRecord} record */
export function recordInWords({ played, won, best, average }) {
  if (played === 1) return gettext("That was your first round together at this level.");
  const tally = ngettext(
    "Together you have cracked %(won)s of %(count)s code.",
    "Together you have cracked %(won)s of %(count)s codes.",
    played,
    { won },
  );
  if (best === null || average === null) return tally;
  const figures = ngettext(
    "Your best is %(count)s guess, and your average %(average)s.",
    "Your best is %(count)s guesses, and your average %(average)s.",
    best,
    { average },
  );
  return `${tally} ${figures}`;
}
