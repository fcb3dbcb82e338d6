// Holds JavaScript and CSS to the browserslist in package.json. Biome does all other linting.

import { createRequire } from "node:module";
import css from "@eslint/css";
import browserslist from "browserslist";
import compat from "eslint-plugin-compat";
import globals from "globals";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");
const MDN_NAMES = { ios_saf: "safari_ios" };
const { compare } = new Intl.Collator("en", { numeric: true });
// The list runs from new to old, so each browser's oldest version is the one that stays.
const oldest = [...new Map(browserslist().map((target) => target.split(" ")))];

function worksEverywhere({ __compat: { support } }) {
  return oldest.every(([browser, version]) =>
    [support[MDN_NAMES[browser] ?? browser]].flat().some((since) => {
      const isPlain = !(since.prefix || since.alternative_name || since.flags);
      const added = (since.version_added || "").replace("≤", "");
      return isPlain && added && compare(added, version.split("-")[0]) <= 0;
    }),
  );
}

// The plugin knows no types, so it misses `form.requestSubmit()`. Such members are found by name:
// those that are too new on every usable interface that has them.
const members = Object.entries(mdn.api)
  .filter(([, api]) => worksEverywhere(api))
  .flatMap(([owner, api]) =>
    Object.entries(api)
      .filter(([, member]) => member.__compat)
      .map(([key, member]) => ({
        name: key.replace(/(.+)_static$/, `${owner}.$1`),
        works: worksEverywhere(member),
      })),
  );
const usable = new Set(members.filter(({ works }) => works).map(({ name }) => name));
const tooNew = members.map(({ name }) => name).filter((name) => !usable.has(name));
const statics = tooNew.filter((name) => name.includes(".")).map((name) => name.split("."));
const message = "The oldest supported browsers lack this.";

export default [
  {
    files: ["*/static/**/*.js"],
    plugins: { compat },
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    settings: { lintAllEsApis: true, ignoreConditionalChecks: true },
    rules: {
      "compat/compat": "error",
      "no-restricted-properties": [
        "error",
        ...statics.map(([object, property]) => ({ object, property, message })),
      ],
      "no-restricted-syntax": [
        "error",
        { selector: `MemberExpression > .property[name=/^(${tooNew.join("|")})$/]`, message },
        { selector: "StaticBlock", message },
      ],
    },
  },
  {
    files: ["*/static/**/*.css"],
    plugins: { css },
    language: "css/css",
    rules: {
      "css/use-baseline": [
        "error",
        {
          // All of the browsers have what was Baseline by then.
          available: 2021,
          // Later ones that they all have too.
          allowSelectors: ["backdrop", "focus-visible"],
          allowUnits: ["dvh"],
          allowPropertyValues: {
            "align-content": ["start"],
            "align-self": ["end"],
            "overflow-wrap": ["anywhere"],
          },
          // These they have too, or only look a little plainer without.
          allowMediaConditions: ["forced-colors"],
          allowProperties: [
            "accent-color",
            "appearance",
            "color-scheme",
            "forced-color-adjust",
            "outline",
            "overscroll-behavior",
            "resize",
            "scrollbar-width",
            "text-wrap",
            "user-select",
          ],
        },
      ],
    },
  },
];
