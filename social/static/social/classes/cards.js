import { find } from "../../site/dom.js";

find("[data-print]").addEventListener("click", () => print());
