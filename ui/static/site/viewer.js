// A page is rendered for one player, so it reloads when another tab changes who that is.

import { recall, remember, viewer } from "./storage.js";

export const VIEWER_CHANGED = "viewerchanged";

let sendingForm = false;

/** Reloads, unless that would cancel a form that is being sent, such as the sign-out itself. */
export function reloadUnlessLeaving() {
  if (!sendingForm) location.reload();
}

export function restartForNewViewer() {
  dispatchEvent(new Event(VIEWER_CHANGED));
  reloadUnlessLeaving();
}

export function watchViewer() {
  remember("viewer", viewer);
  const forgottenAt = recall("forgotten")?.value ?? 0;
  const check = () => {
    // The last guest's pegs are not carried over to the next.
    if (recall("forgotten")?.value > forgottenAt) return reloadUnlessLeaving();
    const latest = recall("viewer")?.value;
    if (latest && latest !== viewer) restartForNewViewer();
  };
  addEventListener("storage", check);
  addEventListener("submit", ({ target, defaultPrevented }) => {
    const closesDialog = target instanceof HTMLFormElement && target.method === "dialog";
    sendingForm ||= !defaultPrevented && !closesDialog;
  });
  addEventListener("pageshow", () => {
    sendingForm = false;
    check();
  });
}
