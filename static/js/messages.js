// The one-line message at the top of the page.
const toast = document.getElementById("toast");

export const element = (tag, textContent, more) => Object.assign(document.createElement(tag), { textContent }, more);

// Shows a message with one button. Returns a function that takes it away, for when it is no longer true.
export function tell(message, label = "OK", act = null) {
  const parts = [element("p", message), element("button", label)];
  const dismiss = () => parts.map((part) => part.remove());
  parts[1].onclick = () => {
    dismiss();
    act?.();
  };
  toast.replaceChildren(...parts);
  return dismiss;
}

// A proxy's error page has no such header.
export const isOurs = (response) => response.headers.has("Content-Security-Policy");
