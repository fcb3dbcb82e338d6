// A resolve hook. The site serves every app's static folder as one, so imports cross between them.

import { existsSync, readdirSync } from "node:fs";

const ROOT = new URL("../../", import.meta.url);
const FOLDERS = readdirSync(ROOT).map((app) => new URL(`${app}/static/`, ROOT).href);

export function resolve(specifier, context, nextResolve) {
  const folder = FOLDERS.find((each) => context.parentURL?.startsWith(each));
  const address = folder
    ? new URL(specifier, context.parentURL).href.replace(folder, "/static/")
    : specifier;
  if (!address.startsWith("/static/")) return nextResolve(specifier, context);
  const files = FOLDERS.map((each) => new URL(address.replace("/static/", each)));
  return nextResolve(files.find(existsSync)?.href ?? address, context);
}
