// The floor: the oldest browsers that Sixfold works in, and what MDN's data says that they lack.
// A feature is named by its path in that data, such as "css.selectors.has".
import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const [esr] = Object.entries(data.browsers.firefox.releases).find(([, { status }]) => status === "esr");
const FLOOR = { safari_ios: 15, chrome: 103, chrome_android: 103, samsunginternet_android: 20, firefox: Number(esr) };

const number = (version) => Number.parseFloat(`${version}`.replace("≤", ""));

export const find = (feature) => feature.split(".").reduce((node, key) => node?.[key], data)?.__compat;

// The browsers of the floor that lack a feature or have only part of it. `prefixes` are those that it is written with.
export function lacking(feature, prefixes = [""]) {
  const support = find(feature)?.support;
  const hasIt = ([browser, version]) =>
    [support[browser]]
      .flat()
      .filter((way) => !(way.flags || way.alternative_name || way.partial_implementation))
      .filter((way) => prefixes.includes(way.prefix ?? ""))
      .some((way) => number(way.version_added) <= version && !(number(way.version_removed) <= version));
  return Object.entries(support ? FLOOR : {})
    .filter((browser) => !hasIt(browser))
    .map(([browser, version]) => `${data.browsers[browser].name} ${version}`);
}
