import { register } from "node:module";

register("./static-files.js", import.meta.url);
