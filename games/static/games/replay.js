// Steps through a finished round, so it can be thought over again one clue at a time.

import { find } from "../site/dom.js";

const rows = [...find("[data-replay]").children];
const step = find("[data-step]");
let shown = rows.length;

step.addEventListener("click", () => {
  shown = (shown % rows.length) + 1;
  rows.forEach((row, index) => {
    row.classList.toggle("to-come", index >= shown);
  });
  const labels = [...rows[shown - 1].querySelectorAll("[aria-label]")];
  find("[data-said]").textContent = labels
    .map((part) => part.getAttribute("aria-label"))
    .join(". ");
  step.textContent = ["Replay row by row", "Show the code"][rows.length - shown] ?? "Next row";
});
