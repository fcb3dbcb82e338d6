// A page is drawn for one player. When someone signs in or out elsewhere, it starts afresh.

import { recall, remember, viewer } from "./storage.js";

export const VIEWER_CHANGED = "viewerchanged";

let sendingForm = false;

/** A reload would cut off a form on its way, such as the very sign-out that prompted it. */
export function reloadUnlessLeaving() {
  if (!sendingForm) location.reload();
}

export function restartForNewViewer() {
  dispatchEvent(new Event(VIEWER_CHANGED));
  reloadUnlessLeaving();
}

export function watchViewer() {
  remember("viewer", viewer);
  const check = () => {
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
