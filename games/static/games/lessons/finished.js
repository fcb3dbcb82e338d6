// Tracks finished lessons. Those that the server has not confirmed are kept in the browser.

import { api } from "../../site/api.js";
import { pageState } from "../../site/dom.js";
import { keepOnDevice, SaveStatus } from "../../site/save-status.js";
import { isOfflineCopy, recall, remember, viewer } from "../../site/storage.js";

/** @type {{ saved: string[], unsent: string[] }} */
const progress = { saved: [], unsent: [] };
const stored = recall("lessons");
if (stored?.owner === viewer) Object.assign(progress, stored.value);
// These were stored by a guest who has since signed in.
else progress.unsent = stored?.value.unsent ?? [];
progress.saved = pageState().finished ?? progress.saved;
const status = isOfflineCopy ? null : new SaveStatus();

/** @param {string} slug */
export const isFinished = (slug) => [...progress.saved, ...progress.unsent].includes(slug);

/** @param {string} slug */
export function finish(slug) {
  if (isFinished(slug)) return;
  progress.unsent.push(slug);
  keep();
  send(slug);
}

function keep() {
  if (status) remember("lessons", progress);
  else keepOnDevice("lessons", progress, progress.unsent.length > 0);
}

/** @param {string} slug */
async function send(slug) {
  if (!status) return;
  const { finished } = await status.save(() => api("PUT", `/lessons/${slug}`));
  progress.saved = [...new Set([...progress.saved, ...finished])];
  progress.unsent = progress.unsent.filter((other) => other !== slug);
  keep();
}

keep();
for (const slug of progress.unsent) send(slug);
