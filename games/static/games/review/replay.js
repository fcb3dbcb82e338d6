// A finished board's page, where the player can step through it one row at a time.

import { find } from "../../site/dom.js";
import { gettext } from "../../site/language.js";
import { pollReview } from "./review.js";

const step = find("[data-step]");
let shown = 0;

step.addEventListener("click", () => {
  const rows = [...document.querySelectorAll(".steps > li, .answer")];
  shown = (shown % rows.length) + 1;
  find("main").classList.toggle("replaying", shown < rows.length);
  rows.forEach((row, index) => {
    row.classList.toggle("to-come", index >= shown);
  });
  const labels = [
    ...rows[shown - 1].querySelectorAll(":scope > .step > [aria-label], :scope > .code"),
  ];
  find("[data-said]").textContent = labels
    .map((part) => part.getAttribute("aria-label"))
    .join(". ");
  const nearTheEnd = [gettext("Replay row by row"), gettext("Show the code")];
  step.textContent = nearTheEnd[rows.length - shown] ?? gettext("Next row");
  rows[shown - 1].scrollIntoView({ block: "center" });
});

const { review = "", pending } = find("[data-review]").dataset;
if (pending) pollReview(review);
