// The room's list of players, with what can be done about each, and its list of friends to invite.

/** @import { PlayerOut as Player, RoomOut as Room } from "#api" */
/** @import { RoomMode } from "./room-page.js" */
import { fetchPart } from "../../site/api.js";
import { find, make, redraw, setText } from "../../site/dom.js";

/** @param {Player} player */
export function whereabouts({ left, online }) {
  if (left) return "left";
  return online ? "online" : "away";
}

/**
 * @param {Room} room
 * @param {Player} you
 * @param {RoomMode} mode
 */
export function showPeople({ players }, you, { initials, removesFromList }) {
  const rows = players.map((player) => {
    const { name, seat } = player;
    const role = [player.you && "you", player.host && "host", !player.you && whereabouts(player)];
    const tag = initials ? make("span", { class: "initials" }, initials.get(name) ?? "") : "";
    const who = make("span", { class: "who" }, make("strong", { translate: "no" }, tag, name));
    who.append(make("span", { class: "muted small" }, role.filter(Boolean).join(" · ")));
    const acts = make("span", { class: "acts" });
    /** @param {string} verb */
    const chip = (verb) => ({ class: "chip", "aria-label": `${verb} ${name}` });
    if (removesFromList && you.host && !player.you) {
      acts.append(make("button", { ...chip("Remove"), "data-remove": `${seat}` }, "Remove"));
    }
    if (you.member && player.member && !player.you) {
      const href = `/players/${name}/report/?next=${location.pathname}`;
      acts.append(make("a", { ...chip("Report"), href }, "Report"));
      acts.append(make("button", { ...chip("Block"), "data-block": `${seat}` }, "Block"));
    }
    return make("li", {}, who, acts);
  });
  redraw(find("[data-people]"), ...rows);
}

/** @param {Room} room */
export function markInvited({ players, invited }) {
  for (const chip of document.querySelectorAll("[data-invite]")) {
    const name = chip.getAttribute("data-invite") ?? "";
    const isHere = players.some((player) => player.name === name);
    chip.closest("li")?.toggleAttribute("hidden", isHere);
    chip.toggleAttribute("disabled", invited.includes(name));
    setText(chip.children[0], invited.includes(name) ? "Invited" : "Invite");
  }
}

export async function reloadInviteList() {
  const list = document.querySelector("[data-invite-list]");
  const fresh = list && (await fetchPart(location.pathname, "[data-invite-list]"));
  if (list && fresh) redraw(list, ...fresh.childNodes);
}
