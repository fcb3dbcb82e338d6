// Clears the device at a tap on "Next pupil", without waiting for a request that may never arrive.

import { tidyStorage } from "../../site/storage.js";

addEventListener("submit", ({ target }) => {
  if (!(target instanceof Element && target.matches("[data-next-pupil]"))) return;
  // The first makes the server sign the pupil out on any request, and the second empties storage.
  for (const name of ["next-pupil", "forgotten"]) {
    // biome-ignore lint/suspicious/noDocumentCookie: the oldest browsers have no cookieStore
    document.cookie = `${name}=1; Path=/; Max-Age=86400`;
  }
  tidyStorage();
  // Back may restore this page from the browser's cache.
  document.body.hidden = true;
});
