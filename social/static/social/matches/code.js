// The page on which one code of a match is played.

import { SoloPage } from "../../games/solo/solo-page.js";
import { fetchFragment } from "../../site/api.js";
import { find, redraw } from "../../site/dom.js";

/** The server tells how the rival did only once this board is over. */
async function showRivalsResult() {
  const line = find("[data-rivals-result]");
  const fresh = await fetchFragment(location.pathname, "[data-rivals-result]:not([hidden])");
  if (!fresh) return;
  line.hidden = false;
  redraw(line, ...fresh.childNodes);
}

new SoloPage({
  tablePath: `${location.pathname}table`,
  shown: (_board, justEnded) => justEnded && showRivalsResult(),
}).begin();
