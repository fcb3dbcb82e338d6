// A picture password. It shows only how many pictures were tapped, since classmates are watching.

import { find } from "../../site/dom.js";

const form = document.querySelector("form[data-pictures]");

/** @param {HTMLFormElement} form */
function listen(form) {
  const dots = [...find("[data-picked]").children];
  /** @param {string} picked */
  const show = (picked) => {
    form.pictures.value = picked;
    dots.forEach((dot, index) => {
      dot.textContent = picked[index] ? "●" : "";
    });
  };
  for (const key of form.querySelectorAll("button")) {
    key.addEventListener("click", () => {
      const picked = form.pictures.value;
      // No password has a picture twice, so that is a double tap.
      if (picked.includes(key.value) || picked.length === dots.length) return;
      show(picked + key.value);
      if (picked.length + 1 === dots.length) form.submit();
    });
  }
  find("[data-again]").addEventListener("click", () => show(""));
  addEventListener("pageshow", () => show(""));
}

if (form instanceof HTMLFormElement) listen(form);
