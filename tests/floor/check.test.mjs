// The check must refuse what breaks older phones, and pass what does not.
import assert from "node:assert/strict";
import { test } from "node:test";
import { faults } from "./check.mjs";

const REFUSED = [
  ["a.css", "a { --face: light-dark(#000, #fff) }", "css.types.color.light-dark"],
  ["a.css", "a { color: color-mix(in srgb, red, blue) }", "css.types.color.color-mix"],
  ["a.css", "label:has(~ label :checked) { color: red }", "css.selectors.has"],
  ["a.css", "a { text-decoration: underline 3px }", "css.properties.text-decoration.includes_thickness"],
  ["a.css", "a { height: calc(1dvh) }", "css.types.length.viewport_percentage_units_dynamic"],
  ["a.css", "a { overflow: clip }", "css.properties.overflow.clip"],
  ["a.css", "a { appearance: none }", "css.properties.appearance"],
  ["a.css", "a { & b { color: red } }", "css.selectors.nesting"],
  ["a.css", "a { color: red; .b { color: red } }", "css.selectors.nesting"],
  ["a.css", "@media (width < 9rem) { a { color: red } }", "css.at-rules.media.range_syntax"],
  ["a.css", "@layer base { a { color: red } }", "css.at-rules.layer"],
  ["a.js", "document.querySelector(':popover-open')", "css.selectors.popover-open"],
  ["a.js", "list?.hidePopover()", "api.HTMLElement.hidePopover"],
  ["a.js", "AbortSignal.timeout(5)", "api.AbortSignal.timeout_static"],
  ["a.js", "addEventListener('click', (tap) => tap.pointerType)", "api.Element.click_event.type_pointerevent"],
  ["a.js", "addEventListener('click', ({ pointerType }) => 1)", "api.Element.click_event.type_pointerevent"],
  ["a.js", "taps.at(-1)", "javascript.builtins.Array.at"],
  ["a.js", "structuredClone(tap)", "api.structuredClone"],
  ["a.js", "/(?<!a)b/", "javascript.regular_expressions.lookbehind_assertion"],
  ["a.js", "class A { static {} }", "javascript.classes.static.initialization_blocks"],
  ["a.html", "<div {% if a > b %}popover{% endif %}></div>", "html.global_attributes.popover"],
  ["a.html", "<dialog></dialog>", "html.elements.dialog"],
];

const PASSED = [
  ["a.css", "a { -webkit-appearance: none; appearance: none }"],
  ["a.css", "@supports (height: 1dvh) { a { height: 100dvh } }"],
  ["a.js", "const navigation = taps?.[0] ?? button.dataset.at; navigation.focus()"],
];

for (const [file, text, feature] of REFUSED) {
  test(`${text} is refused`, () => assert.ok(faults(file, text).some((fault) => fault.feature === feature)));
}

for (const [file, text] of PASSED) {
  test(`${text} passes`, () => assert.deepEqual(faults(file, text), []));
}

test("syntax from after 2022 is refused", () => assert.throws(() => faults("a.js", "/a/v"), SyntaxError));
