// A scanned card puts its code after the # in the address. This types it into the form.

import { find } from "../../site/dom.js";
import { viewer } from "../../site/storage.js";

const form = /** @type {HTMLFormElement} */ (find("[data-door]"));

function takeCode() {
  const code = location.hash.slice(1);
  if (!/^\w+$/.test(code) || code === "main") return;
  // The next person on this device must not find it with Back.
  history.replaceState(null, "", location.pathname);
  form.code.value = code;
  // A link alone must not sign out whoever is here.
  if (viewer === "guest") form.submit();
}

addEventListener("hashchange", takeCode);
takeCode();
