// The features that a script uses.
import { parse } from "acorn";
import { fullAncestor, simple } from "acorn-walk";
import { data, find, lacking } from "./data.mjs";

// Syntax from later years is refused whole. That of this year which came late is named in FEATURES.
const SYNTAX = { ecmaVersion: 2022, sourceType: "module", locations: true };

const interfaces = [
  ...Object.entries(data.api).map(([name, members]) => [`api.${name}`, members]),
  ...Object.entries(data.javascript.builtins).map(([name, members]) => [`javascript.builtins.${name}`, members]),
];
// Whatever leads to a missing interface is missing too, and is reported instead. Iterators are reached in old ways.
const reachable = interfaces.filter(([path]) => !lacking(path).length || path.endsWith(".Iterator"));

// A script does not say what type `x` is in `x.name`, so a name passes if any interface at the floor has it.
function member(name) {
  const features = reachable.filter(([, members]) => Object.hasOwn(members, name)).map(([path]) => `${path}.${name}`);
  return features.every((feature) => lacking(feature).length) ? features[0] : null;
}

const globals = (name) => [`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`];
const OBJECTS = { document: "Document", navigator: "Navigator", crypto: "Crypto", location: "Location" };
const calledName = ({ callee }) => callee?.property?.name ?? callee?.name;
const listensFor = (node) => calledName(node) === "addEventListener" && node.arguments[0].value;

function memberFeatures({ object, property, computed }, ancestors) {
  const { name } = property;
  if (computed || property.type !== "Identifier" || object.property?.name === "dataset") return [];
  if (object.name === "window" || object.name === "globalThis") return globals(name);
  if (name === "pointerType" && ancestors.some((node) => listensFor(node) === "click")) {
    return ["api.Element.click_event.type_pointerevent"];
  }
  const known = [
    `api.${object.name}.${name}_static`,
    `javascript.builtins.${object.name}.${name}`,
    `api.${OBJECTS[object.name]}.${name}`,
  ];
  return [known.find(find) ?? member(name)];
}

function callFeatures(node) {
  if (listensFor(node)) return [member(`${listensFor(node)}_event`)];
  if (!["querySelector", "querySelectorAll", "closest", "matches"].includes(calledName(node))) return [];
  const [selector] = node.arguments;
  const text = selector.quasis?.map(({ value }) => value.raw).join(" ") ?? `${selector.value}`;
  return [...text.matchAll(/:([\w-]+)/g)].map(([, name]) => `css.selectors.${name}`);
}

const FEATURES = {
  AwaitExpression: (_, ancestors) => [
    !ancestors.some(({ type }) => type.includes("Function")) && "javascript.operators.await.top_level",
  ],
  BinaryExpression: ({ left }) => [left.type === "PrivateIdentifier" && "javascript.classes.private_class_fields_in"],
  CallExpression: callFeatures,
  // A script's own variables are not globals, whatever they are called.
  Identifier: ({ name }, _, declared) => (declared.has(name) ? [] : globals(name)),
  Literal: ({ regex }) => [/\(\?<[=!]/.test(regex?.pattern) && "javascript.regular_expressions.lookbehind_assertion"],
  MemberExpression: memberFeatures,
  NewExpression: ({ callee: { name } }) => [`api.${name}.${name}`],
  ObjectPattern: ({ properties }, ancestors) =>
    properties.flatMap(({ key, computed }) =>
      key ? memberFeatures({ object: ancestors.at(-2).init ?? {}, property: key, computed }, ancestors) : [],
    ),
  StaticBlock: () => ["javascript.classes.static.initialization_blocks"],
};

export function scriptFeatures(text) {
  const tree = parse(text, SYNTAX);
  const declared = new Set();
  // The walker calls a name that is being bound a pattern.
  simple(tree, { VariablePattern: ({ name }) => declared.add(name) });
  const uses = [];
  fullAncestor(tree, (node, _, ancestors) => {
    const features = FEATURES[node.type]?.(node, ancestors, declared) ?? [];
    uses.push(...features.filter(Boolean).map((feature) => ({ feature, line: node.loc.start.line })));
  });
  return uses;
}
