// The Copy and Share buttons. Share opens the phone's own sheet, and copies where there is none, as over plain HTTP.

const CONFIRM_FOR = 2000;

/**
 * Copies text, and says so. `navigator.clipboard` does not exist on a venue's plain-HTTP network.
 * @param {string} text
 * @param {HTMLElement} button
 */
export function copy(text, button) {
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "copying" });
  document.body.append(box);
  box.select();
  const copied = document.execCommand("copy");
  box.remove();
  button.focus({ preventScroll: true });
  if (!copied) return prompt("", text);
  const toast = Object.assign(document.createElement("p"), { className: "notice success toast" });
  toast.setAttribute("role", "status");
  document.body.append(toast);
  toast.textContent = document.body.dataset.copied ?? "";
  setTimeout(() => toast.remove(), CONFIRM_FOR);
}

/**
 * Copies lines for a chat group. A name such as "@everyone" must not ping anybody there.
 * @param {string[]} lines
 * @param {HTMLElement} button
 */
export function copyForChat(lines, button) {
  const text = lines.map((line) => line.replace(/\s+/g, " ").trim()).join("\n");
  copy(text.replaceAll("@", "@\u200b"), button);
}

/** @param {HTMLElement} button */
function share(button) {
  const { share: path, text } = button.dataset;
  const url = path ? new URL(path, location.href).href : undefined;
  if (!navigator.share) return copy([text, url].filter(Boolean).join(" "), button);
  navigator.share({ text, url }).catch(() => {}); // It rejects when the sheet is dismissed.
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-copy], [data-share]");
  if (!(button instanceof HTMLElement)) return;
  if (button.dataset.copy) copy(button.dataset.copy, button);
  else share(button);
});
