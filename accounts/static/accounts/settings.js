// The settings page: each change shows at once and is saved by itself.

import { asApiError } from "../site/api.js";
import { ask } from "../site/dialog.js";
import { find } from "../site/dom.js";
import { gettext } from "../site/language.js";
import { SaveStatus } from "../site/save-status.js";
import { changeSettings, sendSettings, unsavedSettings } from "../site/settings.js";

const status = new SaveStatus();
const form = find("[data-settings]");

async function save() {
  try {
    await status.save(sendSettings);
  } catch (error) {
    await ask({
      title: gettext("Not saved"),
      body: asApiError(error).message,
      no: gettext("Reload"),
    });
    location.reload();
  }
}

form.addEventListener("change", async ({ target: input }) => {
  if (!(input instanceof HTMLInputElement)) return;
  const value = input.type === "checkbox" ? input.checked : input.value;
  const isKept = changeSettings({ [input.name]: value });
  const saved = save();
  if (input.name !== "language") return;
  // Reload at once if possible, since a later reload could cancel a tap on a link or on Back.
  if (!isKept || !navigator.onLine) await saved;
  location.reload();
});

const unsaved = unsavedSettings();
for (const input of form.querySelectorAll("input")) {
  if (input.name in unsaved) input.checked = [true, input.value].includes(unsaved[input.name]);
}
if (Object.keys(unsaved).length) save();
