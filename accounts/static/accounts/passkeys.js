// A form with data-passkey asks the device to make or use a passkey, and posts its answer.

import { find, setText } from "../site/dom.js";
import { gettext } from "../site/language.js";

/** @param {string} text in URL-safe base 64 */
const toBytes = (text) =>
  Uint8Array.from(atob(text.replace(/-/g, "+").replace(/_/g, "/")), (c) => c.charCodeAt(0));

/** @param {ArrayBuffer} bytes */
const toText = (bytes) =>
  btoa(String.fromCharCode(...new Uint8Array(bytes)))
    .replace(/\+/g, "-")
    .replace(/\//g, "_")
    .replace(/=/g, "");

/** @param {{id: string}} named */
const withBinaryId = (named) => ({ ...named, id: toBytes(named.id) });

/**
 * The sign-in page fetches the options on demand, so that viewing it does not create a session.
 * @param {HTMLFormElement} form
 */
async function optionsOf(form) {
  const embedded = form.querySelector("script")?.textContent;
  if (embedded) return JSON.parse(embedded).publicKey;
  const answer = await fetch(form.action, { headers: { Accept: "application/json" } });
  return (await answer.json()).request_options.publicKey;
}

/** @param {HTMLFormElement} form */
async function askTheDevice(form) {
  const options = await optionsOf(form);
  const isNew = Boolean(options.user);
  const publicKey = {
    ...options,
    challenge: toBytes(options.challenge),
    user: isNew ? withBinaryId(options.user) : undefined,
    allowCredentials: options.allowCredentials?.map(withBinaryId),
    excludeCredentials: options.excludeCredentials?.map(withBinaryId),
  };
  const credential = /** @type {PublicKeyCredential} */ (
    await navigator.credentials[isNew ? "create" : "get"]({ publicKey })
  );
  const parts = isNew ? ["attestationObject"] : ["authenticatorData", "signature", "userHandle"];
  const response = ["clientDataJSON", ...parts].flatMap((part) => {
    const bytes = Reflect.get(credential.response, part);
    return bytes ? [[part, toText(bytes)]] : [];
  });
  const { id, type } = credential;
  return { id, rawId: id, type, response: Object.fromEntries(response) };
}

/** @param {unknown} error */
function explain(error) {
  if (!(error instanceof DOMException)) return gettext("The site did not answer. Try again.");
  return error.name === "InvalidStateError"
    ? gettext("This device already has your passkey.")
    : gettext("Your device did not give a passkey. You can try again.");
}

const form = /** @type {HTMLFormElement} */ (find("[data-passkey]"));
const problem = find("[role=alert]", form);
const answer = /** @type {HTMLInputElement} */ (find("[name=credential]", form));
let isAsking = false;

// A passkey is tied to a domain name, so it cannot work at an IP address.
const canWork = "PublicKeyCredential" in window && !/^[\d.]+$|:/.test(location.hostname);
form.hidden = !canWork;
document.querySelector("[data-no-passkeys]")?.toggleAttribute("hidden", canWork);

find("button", form).addEventListener("click", async (event) => {
  // If the field is already filled, the last attempt got no response, and it is sent again.
  if (answer.value) return;
  event.preventDefault();
  if (isAsking) return;
  isAsking = true;
  problem.hidden = true;
  try {
    answer.value = JSON.stringify(await askTheDevice(form));
    find("button", form).click();
  } catch (error) {
    problem.hidden = false;
    setText(problem, explain(error));
  }
  isAsking = false;
});

addEventListener("pagehide", () => {
  answer.value = "";
});
