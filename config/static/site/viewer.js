// A page is drawn for one player. When someone signs in or out elsewhere, it starts afresh.

import { recall, remember, viewer } from "./storage.js";

export const VIEWER_CHANGED = "viewerchanged";

export function restartForNewViewer() {
  dispatchEvent(new Event(VIEWER_CHANGED));
  location.reload();
}

export function watchViewer() {
  remember("viewer", viewer);
  const check = () => {
    const latest = recall("viewer")?.value;
    if (latest && latest !== viewer) restartForNewViewer();
  };
  addEventListener("storage", check);
  addEventListener("pageshow", check);
}
