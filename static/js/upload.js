// The server hangs up on a huge upload before it could draw a page, so the size is checked here too.
document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-max-bytes]")) return;
  const { maxBytes, tooLarge } = target.dataset;
  const message = target.files[0]?.size > Number(maxBytes) ? tooLarge : "";
  const error = Object.assign(document.createElement("li"), { textContent: message });
  document.getElementById("file-errors").replaceChildren(...(message ? [error] : []));
  target.setCustomValidity(message);
  target.ariaInvalid = Boolean(message);
});
