// Removes the reminder that the player is in a race elsewhere, once that race is over.

import { fetchFragment } from "../../site/api.js";
import { find, redraw } from "../../site/dom.js";

const EVERY_MS = 5000;
const reminder = find("[data-live-race]");

const timer = setInterval(async () => {
  if (document.hidden) return;
  const address = `/race/reminder/?beside=${encodeURIComponent(location.pathname)}`;
  const fresh = await fetchFragment(address, "[data-live-race]");
  if (!fresh) return;
  redraw(reminder, ...fresh.childNodes);
  reminder.hidden = fresh.hidden;
  if (fresh.hidden) clearInterval(timer);
}, EVERY_MS);
