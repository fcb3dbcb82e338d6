// The page of notifications: each change is saved by itself.

/** @import { Notifications } from "#api" */
import { api, asApiError } from "../site/api.js";
import { find, reveal, setText } from "../site/dom.js";
import { gettext } from "../site/language.js";
import { SaveStatus } from "../site/save-status.js";
import * as push from "./push.js";

const status = new SaveStatus();
const form = find("[data-switches]");
const problem = find("[data-problem]");
const progress = find("[data-progress]");
let state = push.embeddedState();
/** Changes are saved one at a time, so that the last one wins. */
let queue = Promise.resolve();
let unsaved = 0;

function show() {
  const obstacle = push.obstacle();
  const values = { ...state.switches, push: Boolean(state.endpoint), email: state.email };
  for (const [name, isOn] of Object.entries(values)) {
    const input = form.querySelector(`input[name="${name}"]`);
    if (!(input instanceof HTMLInputElement)) continue;
    input.checked = isOn;
    if (name === "push") input.disabled = Boolean(obstacle) && !isOn;
  }
  const hour = find("select", form);
  if (hour instanceof HTMLSelectElement) hour.value = String(state.reminder_hour);
  for (const why of form.querySelectorAll("[data-obstacle]")) {
    why.toggleAttribute("hidden", why.getAttribute("data-obstacle") !== obstacle);
  }
  const hasSwitch = Object.values(state.switches).includes(true);
  find("[data-nowhere]").hidden = !hasSwitch || Boolean(state.endpoint) || state.email;
}

/** @param {() => Promise<Notifications>} change */
function inTurn(change) {
  unsaved += 1;
  problem.hidden = true;
  queue = queue.then(async () => {
    try {
      state = await change();
    } catch (error) {
      setText(problem, asApiError(error).message);
      problem.hidden = false;
    }
    unsaved -= 1;
    if (!unsaved) show();
  });
}

/** @param {object} changes */
function save(changes) {
  const body = { ...changes, time_zone: push.timeZone };
  inTurn(() => status.save(() => api("PATCH", "/notifications", body)));
}

function turnOn() {
  setText(progress, gettext("Turning notifications on…"));
  const asked = push.subscribe(state.public_key).finally(() => setText(progress, ""));
  asked.catch(() => {}); // The failure is shown when its turn comes.
  inTurn(async () => {
    const subscription = await asked;
    return status.save(() => push.register(subscription));
  });
}

form.addEventListener("change", ({ target: input }) => {
  if (input instanceof HTMLSelectElement) {
    return save({ reminder_hour: Number(input.value), switches: { daily: true } });
  }
  if (!(input instanceof HTMLInputElement)) return;
  if (input.name === "email") save({ email: input.checked });
  else if (input.name !== "push") save({ switches: { [input.name]: input.checked } });
  else if (input.checked) turnOn();
  else inTurn(() => status.save(() => api("DELETE", "/push", {})));
});

show();
inTurn(() => push.keepCurrent(state));
// The player may have been to the browser's settings.
document.addEventListener("visibilitychange", () => unsaved || show());

const install = find("[data-install]");
install.hidden = push.isInstalled || !isSecureContext;
find("[data-on-iphone]").hidden = !push.isIPhoneOrIPad;
find("[data-elsewhere]").hidden = push.isIPhoneOrIPad;
addEventListener("appinstalled", () => reveal(install, false));
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  const button = find("button", install);
  reveal(button, true);
  button.onclick = () => {
    button.hidden = true; // The browser lets each event ask only once.
    /** @type {Event & { prompt(): void }} */ (event).prompt();
  };
});
