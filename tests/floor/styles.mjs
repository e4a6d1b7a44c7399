// The features that a style sheet uses.
import { parse, walk } from "css-tree";
import { data, find } from "./data.mjs";

// The data files functions under their types, as in "css.types.color.light-dark".
const functions = (name) =>
  ["css.types", ...Object.keys(data.css.types).map((type) => `css.types.${type}`)]
    .map((type) => `${type}.${name}`)
    .filter(find)
    .slice(0, 1);

const UNITS = [
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^cq/, "container_query_length_units"],
];

// Forms of a value that the data gives a name of their own.
const FORMS = {
  "text-decoration": { includes_thickness: ({ type }) => type === "Dimension" },
  content: { alt_text: ({ type, value }) => type === "Operator" && value === "/" },
};

function declarationFeatures({ property, value }) {
  const parts = value.children?.toArray() ?? [];
  const name = property.replace(/^-webkit-/, "");
  const keywords = parts.filter(({ type }) => type === "Identifier" || type === "Function").map((part) => part.name);
  const forms = Object.entries(FORMS[name] ?? {}).filter(([, test]) => parts.some(test));
  const isTwoKeywords = name === "display" && parts.length > 1;
  const details = [...keywords, ...forms.map(([form]) => form), ...(isTwoKeywords ? ["multi-keyword_values"] : [])];
  return [`css.properties.${name}`, ...details.map((detail) => `css.properties.${name}.${detail}`)];
}

const FEATURES = {
  Atrule: ({ name }, within) => [`css.at-rules.${name}`, within.rule && "css.selectors.nesting"],
  Declaration: declarationFeatures,
  Dimension: ({ unit }) => [`css.types.length.${UNITS.find(([start]) => start.test(unit))?.[1] ?? unit}`],
  Feature: ({ name }) => [`css.at-rules.media.${name.replace(/^(min|max)-/, "")}`],
  FeatureRange: () => ["css.at-rules.media.range_syntax"],
  Function: ({ name, children }) => [
    ...functions(name),
    children.first?.name === "from" && `css.types.color.${name}.relative_syntax`,
  ],
  NestingSelector: () => ["css.selectors.nesting"],
  Nth: ({ selector }) => [selector && "css.selectors.nth-child.of_syntax"],
  PseudoClassSelector: ({ name }) => [`css.selectors.${name}`],
  PseudoElementSelector: ({ name }) => [`css.selectors.${name}`],
  // The parser leaves a nested rule that starts without & unread.
  Raw: ({ value }, within) => [within.rule && value.includes("{") && "css.selectors.nesting"],
  Rule: (_, within) => [within.rule && "css.selectors.nesting"],
};

// A property may be written twice in one rule, with and without its prefix.
function prefixesOf({ property }, block) {
  const name = property.replace(/^-webkit-/, "");
  return ["", "-webkit-"].filter((prefix) => block?.children.some((other) => other.property === prefix + name));
}

export function styleFeatures(text) {
  const uses = [];
  const guards = [];
  walk(parse(text, { positions: true, parseCustomProperty: true }), {
    enter(node) {
      if (node.type === "Atrule" && node.name === "supports") guards.push([]);
      const features = FEATURES[node.type]?.(node, this) ?? [];
      // Inside @supports, what it asks about is safe.
      if (this.atrulePrelude && this.atrule.name === "supports") guards.at(-1).push(...features);
      for (const feature of features.filter((each) => each && !guards.flat().includes(each))) {
        const prefixes = node.type === "Declaration" ? prefixesOf(node, this.block) : [""];
        // A property's values are listed without its prefix.
        uses.push({ feature, line: node.loc.start.line, prefixes: feature === features[0] ? prefixes : [""] });
      }
    },
    leave(node) {
      if (node.type === "Atrule" && node.name === "supports") guards.pop();
    },
  });
  return uses;
}
