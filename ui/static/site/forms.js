// Guards every POST form against double submission, and asks for any confirmation.

import { ask } from "./dialog.js";
import { gettext } from "./language.js";

const RESEND_AFTER_MS = 8000;

export function guardForms() {
  // A form is sent once. If no answer has come after a while, it can be sent again.
  addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
    if (form.hasAttribute("aria-busy")) return event.preventDefault();
    form.setAttribute("aria-busy", "true");
    const release = () => form.removeAttribute("aria-busy");
    setTimeout(release, RESEND_AFTER_MS);
    addEventListener("pagehide", release, { once: true });
  });

  // A button with data-confirm asks before its form is sent.
  let isConfirmed = false;
  document.addEventListener("click", async (event) => {
    const button = event.target instanceof Element ? event.target.closest("[data-confirm]") : null;
    if (!(button instanceof HTMLButtonElement) || isConfirmed) return;
    event.preventDefault();
    const [title, body] = (button.dataset.confirm ?? "").split("|");
    const yes = button.textContent ?? "";
    isConfirmed = await ask({ title, body, no: gettext("Cancel"), yes });
    if (isConfirmed) button.click();
    isConfirmed = false;
  });
}
