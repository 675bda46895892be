// Ignores the second tap of a double tap, which would land on whatever the first one brought under the thumb.

const WITHIN = 500;
const NEAR = 20;
// Where cards are logged, two quick taps on one seat are two cards, and two on Undo take back two.
const REPEATABLE = "input, .cards .table-view button, .cards .tools button";
const STORED_AS = "last-tap";

/**
 * @param {HTMLElement} root
 * @param {{acrossPages?: boolean}} options `acrossPages` is for forms, whose answer may load between the two taps
 */
export function ignoreDoubleTaps(root, { acrossPages = false } = {}) {
  const now = acrossPages ? Date.now : (/** @type {Event} */ event) => event.timeStamp;
  let last = (acrossPages && JSON.parse(sessionStorage.getItem(STORED_AS) ?? "null")) || { at: -Infinity, x: 0, y: 0 };

  /** @param {MouseEvent} event */
  function onTap(event) {
    if (!event.detail) return;
    const again =
      Math.abs(now(event) - last.at) < WITHIN && Math.hypot(event.clientX - last.x, event.clientY - last.y) < NEAR;
    if (again && !(event.target instanceof Element && event.target.closest(REPEATABLE))) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = { at: now(event), x: event.clientX, y: event.clientY };
      if (acrossPages) sessionStorage.setItem(STORED_AS, JSON.stringify(last));
    }
  }

  root.addEventListener("click", onTap, true);
  root.addEventListener("input", () => {
    last.at = -Infinity;
  });
}
