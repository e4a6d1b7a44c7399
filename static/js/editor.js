// Edit mode. A field remembers in `was` the text that it started from, so that the server can tell
// when someone else got there first, and so that a live update never replaces unsaved typing.
(() => {
  const textOf = (form) => form.querySelector("textarea, [type=text], [type=number]");
  const lines = (text) => text.replaceAll("\r\n", "\n");
  const isUnsaved = (form) => textOf(form) && textOf(form).value !== lines(form.elements.was.value);
  let sending = 0;

  htmx.registerExtension("editor", {
    htmx_before_morph_node(form) {
      if (!form.matches?.(".saves")) return;
      if (isUnsaved(form) || textOf(form) === document.activeElement) return false;
      form.reset();
    },
  });

  document.addEventListener("input", ({ target }) => target.form?.querySelector(".saved")?.remove());

  // A save may have waited in the queue behind an earlier one of the same field.
  document.addEventListener("htmx:before:request", ({ target, detail: { ctx } }) => {
    sending += 1;
    if (target.matches?.(".saves")) ctx.request.body.set("was", target.elements.was.value);
  });

  document.addEventListener("htmx:after:request", ({ target, detail: { ctx } }) => {
    const field = target.matches?.(".saves") && ctx.response.status < 400 && textOf(target);
    if (field) target.elements.was.value = ctx.request.body.get(field.name);
  });

  document.addEventListener("htmx:finally:request", () => (sending -= 1));

  document.addEventListener("click", async (event) => {
    const { target } = event;
    if (target.matches("[data-keeps]")) {
      target.form.elements.was.value = target.dataset.keeps;
      if ("theirs" in target.dataset) textOf(target.form).value = target.dataset.keeps;
    } else if (target.matches("[data-after-saving]")) {
      event.preventDefault();
      do await htmx.timeout(50); while (sending);
      const unsaved = [...document.querySelectorAll(".saves")].find(isUnsaved);
      if (!unsaved) return location.assign(target.href);
      unsaved.scrollIntoView({ block: "center" });
      tell("One field is not saved.", "Leave anyway", () => location.assign(target.href));
    }
  });
})();
