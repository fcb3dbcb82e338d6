// Brings the figures beside the board up to date.

/** @import { Stats } from "#api" */
import { find } from "../../site/dom.js";

/**
 * @param {Stats} stats
 * @param {{ mode: string, difficulty: string }} board
 */
export function showSummary(stats, { mode, difficulty }) {
  const summary = find("[data-summary]");
  const tally = mode === "daily" ? stats.daily : stats.difficulties[difficulty];
  if (!tally) return; // A custom board has none.
  /** @type {Record<string, unknown>} */
  const figures = { ...stats, ...tally, average_score: tally.average_score?.toFixed(1) ?? "–" };
  for (const figure of summary.querySelectorAll("dd")) {
    figure.textContent = String(figures[figure.dataset.figure ?? ""]);
  }
  find("[data-no-wins]", summary).hidden = tally.won > 0;
  find("table", summary).hidden = tally.won === 0;
  summary.querySelectorAll("progress").forEach((bar, index) => {
    bar.max = Math.max(1, ...tally.distribution);
    bar.value = tally.distribution[index];
    /** @type {Element} */ (bar.nextElementSibling).textContent = `${tally.distribution[index]}`;
  });
}
