// Features below the floor that may be used, anywhere or in one file, and why that is safe.
export const ALLOWED = {
  anywhere: {
    "api.SubmitEvent.submitter": "taps.js fills it in",
    "css.at-rules.page": "Without it, paper has the browser's own margins",
    "css.properties.accent-color": "Without it, a checkbox has the browser's own colour",
    "css.properties.break-after.avoid": "Without it, a printed heading may end a page",
    "css.properties.cursor": "A phone has no pointer",
    "css.properties.outline": "Older iOS draws it with square corners",
    "css.properties.scrollbar-width": "Without it, a scrollbar has its usual width",
    "css.properties.text-size-adjust": "Only iOS needs it, to keep text the same size in landscape",
    "css.selectors.focus-visible": "Without it, the browser draws its own ring. It must have a rule to itself",
    "html.elements.details.name": "Without it, several can be open at once",
    "html.global_attributes.autofocus": "Without it, a person taps the field",
  },
  "upload.js": {
    "api.Window.beforeunload_event": "Without it, leaving during an upload ends it without asking",
  },
  "htmx-4.js": {
    "api.CSSStyleSheet.CSSStyleSheet": "Not reached: base.html turns off includeIndicatorCSS",
    "api.CSSStyleSheet.replaceSync": "Not reached: base.html turns off includeIndicatorCSS",
    "api.Document.adoptedStyleSheets": "Not reached: base.html turns off includeIndicatorCSS",
    "api.Document.moveBefore": "htmx asks first, and falls back on insertBefore",
    "api.Document.parseHTMLUnsafe_static": "htmx asks first, and falls back on DOMParser",
    "api.Document.startViewTransition": "htmx asks first",
    "api.HTMLElement.nonce": "Not reached: no answer holds a script",
    "api.HTMLInputElement.capture": "The same name as one of htmx's own trigger options",
    "api.IntersectionObserver.delay": "The same name as one of htmx's own trigger options",
    "api.Window.navigation": "htmx asks first",
  },
};
