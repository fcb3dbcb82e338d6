// The settings page: each change shows at once and is saved by itself.

import { api, asApiError } from "../site/api.js";
import { ask } from "../site/dialog.js";
import { find } from "../site/dom.js";
import { changeLook } from "../site/look.js";
import { SaveStatus } from "../site/save-status.js";

const status = new SaveStatus();
/** @type {Promise<unknown>} one save at a time, so the last change wins */
let queue = Promise.resolve();

find("[data-settings]").addEventListener("change", ({ target: input }) => {
  if (!(input instanceof HTMLInputElement)) return;
  const value = input.type === "checkbox" ? input.checked : input.value;
  const onOrOff = input.checked ? "on" : "off";
  changeLook({ [input.name]: value === input.value ? value : onOrOff });

  const earlier = queue;
  queue = status
    .save(() => earlier.then(() => api("PATCH", "/settings", { [input.name]: value })))
    .catch(async (error) => {
      await ask({ title: "Not saved", body: asApiError(error).message, no: "Reload" });
      location.reload();
    });
});
