// The elements and attributes that a template uses.
import { Parser } from "htmlparser2";

export function markupFeatures(template) {
  const text = template.replace(/\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}/g, " ");
  const uses = [];
  const parser = new Parser({
    onopentag(tag, attributes) {
      const line = text.slice(0, parser.startIndex).split("\n").length;
      const element = `html.elements.${tag}`;
      const named = Object.keys(attributes).flatMap((name) => [`${element}.${name}`, `html.global_attributes.${name}`]);
      uses.push(...[element, `${element}.type_${attributes.type}`, ...named].map((feature) => ({ feature, line })));
    },
  });
  parser.end(text);
  return uses;
}
