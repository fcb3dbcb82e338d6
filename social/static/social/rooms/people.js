// The room's list of players, with what can be done about each, and its list of friends to invite.

/** @import { Player, Room } from "../types" */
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
 * @param {Map<string, string>} [initials]
 */
export function showPeople({ players, kind }, you, initials) {
  const rows = players.map((player) => {
    const { name, seat } = player;
    const role = [player.you && "you", player.host && "host", !player.you && whereabouts(player)];
    const tag = initials ? make("span", { class: "initials" }, initials.get(name) ?? "") : "";
    const who = make("span", { class: "who" }, make("strong", { translate: "no" }, tag, name));
    who.append(make("span", { class: "muted small" }, role.filter(Boolean).join(" · ")));
    const acts = make("span", { class: "acts" });
    /** @param {string} verb */
    const chip = (verb) => ({ class: "chip", "aria-label": `${verb} ${name}` });
    if (kind === "coop" && you.host && !player.you) {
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

/**
 * What a block does to this room, as social/receivers.py decides it.
 * @param {Room} room
 * @param {Player} you
 * @param {Player} other
 */
export function costOfBlocking({ kind, status }, you, other) {
  if (other.left) return { youLeave: false, warning: "" };
  if (kind === "race" && status === "playing") {
    return { youLeave: true, warning: "This race will close with no winner." };
  }
  if (kind === "race" && status === "finished") {
    return { youLeave: true, warning: "This room will close." };
  }
  if (you.host) return { youLeave: false, warning: "They will leave this room." };
  return { youLeave: true, warning: "You will leave this room, and they will stay." };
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
