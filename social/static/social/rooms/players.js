// The room's list of players, with what can be done about each, and its list of friends to invite.

/** @import { PlayerOut as Player, RoomOut as Room } from "#api" */
/** @import { PlayerRules } from "./actions.js" */
import { fetchFragment } from "../../site/api.js";
import { find, make, redraw, setText } from "../../site/dom.js";
import { gettext } from "../../site/language.js";

export const PRESENCE = {
  left: gettext("left"),
  online: gettext("online"),
  away: gettext("away"),
};

/** @param {Player} player */
export function presence({ left, online }) {
  if (left) return "left";
  return online ? "online" : "away";
}

/**
 * @param {Room} room
 * @param {Player} you
 * @param {PlayerRules} mode
 */
export function showPlayers({ players }, you, mode) {
  const { initials, removesFromList } = mode;
  const rows = players.map((player) => {
    const { name, seat } = player;
    const role = [
      player.you && gettext("you"),
      player.host && gettext("host"),
      !player.you && PRESENCE[presence(player)],
      mode.statusOf?.(player),
    ];
    const tag = initials
      ? make("span", { class: "initials", "aria-hidden": "true" }, initials.get(name) ?? "")
      : "";
    const who = make("span", { class: "who" }, make("strong", { translate: "no" }, tag, name));
    who.append(make("span", { class: "muted small" }, role.filter(Boolean).join(" · ")));
    const actions = make("span", { class: "player-actions" });
    /** @param {string} label */
    const chip = (label) => ({ class: "chip", "aria-label": label });
    if (removesFromList && you.host && !player.you) {
      actions.append(
        make(
          "button",
          { ...chip(gettext("Remove %(name)s", { name })), "data-remove": `${seat}` },
          gettext("Remove"),
        ),
      );
    }
    if (you.member && player.member && !player.you) {
      const href = `/players/${name}/report/?next=${location.pathname}`;
      actions.append(
        make("a", { ...chip(gettext("Report %(name)s", { name })), href }, gettext("Report")),
      );
      actions.append(
        make(
          "button",
          { ...chip(gettext("Block %(name)s", { name })), "data-block": `${seat}` },
          gettext("Block"),
        ),
      );
    }
    return make("li", {}, who, actions);
  });
  redraw(find("[data-people]"), ...rows);
}

/** @param {Room} room */
export function markInvited({ players, invited, declined }) {
  for (const chip of document.querySelectorAll("[data-invite]")) {
    const name = chip.getAttribute("data-invite") ?? "";
    const isHere = players.some((player) => player.name === name);
    chip.closest("li")?.toggleAttribute("hidden", isHere);
    chip.toggleAttribute("disabled", invited.includes(name));
    const invite = declined.includes(name) ? gettext("Invite again") : gettext("Invite");
    setText(chip.children[0], invited.includes(name) ? gettext("Invited") : invite);
    chip
      .closest("li")
      ?.querySelector("[data-declined]")
      ?.toggleAttribute("hidden", !declined.includes(name));
  }
}

export async function reloadInviteList() {
  const list = document.querySelector("[data-invite-list]");
  const fresh = list && (await fetchFragment(location.pathname, "[data-invite-list]"));
  if (list && fresh) redraw(list, ...fresh.childNodes);
}
