import { ask } from "./dialog.js";
import { make } from "./dom.js";
import { gettext } from "./language.js";

/**
 * Uses the share sheet, else the clipboard, else shows the text to select.
 * It returns true if the text was copied, so that the caller can tell the player.
 * @param {string} text
 * @returns {Promise<boolean>}
 */
export async function share(text) {
  try {
    // eslint-disable-next-line no-restricted-syntax -- its absence is caught below
    await navigator.share({ text });
    return false;
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return false;
  }
  return copy(text);
}

export function listenToShareButtons() {
  document.addEventListener("click", async ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    const { shareLink, copyLink } = button?.dataset ?? {};
    const copied = (shareLink && (await share(shareLink))) || (copyLink && (await copy(copyLink)));
    if (button && copied) button.textContent = gettext("Link copied");
  });
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const rows = String(text.split("\n").length + 1);
    const field = make(
      "textarea",
      { readonly: "", rows, "aria-label": gettext("Text to copy") },
      text,
    );
    ask({ title: gettext("Copy this to share it"), body: field, no: gettext("Done") });
    field.select();
    return false;
  }
}
