// Runs on every page.

import { openDialog } from "./dialog.js";
import { find } from "./dom.js";
import { tidyStorage } from "./storage.js";
import { watchViewer } from "./viewer.js";

tidyStorage();
watchViewer();

for (const opener of document.querySelectorAll("[data-opens]")) {
  opener.addEventListener("click", () => openDialog(find(`#${opener.getAttribute("data-opens")}`)));
}
