// Ignores the second tap of a double tap, which would land on whatever the first one brought under the thumb.

const WITHIN = 500;
const NEAR = 20;
// Where cards are logged, two quick taps on one seat are two cards, and two on Undo take back two.
const REPEATABLE = "input, .cards .table-view button, .cards .tools button";

/** @param {HTMLElement} root */
export function ignoreDoubleTaps(root) {
  let last = { at: -Infinity, x: 0, y: 0 };

  /** @param {MouseEvent} event */
  function onTap(event) {
    if (!event.detail) return;
    const again =
      event.timeStamp - last.at < WITHIN && Math.hypot(event.clientX - last.x, event.clientY - last.y) < NEAR;
    if (again && !(event.target instanceof Element && event.target.closest(REPEATABLE))) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = { at: event.timeStamp, x: event.clientX, y: event.clientY };
    }
  }

  root.addEventListener("click", onTap, true);
  root.addEventListener("input", () => {
    last.at = -Infinity;
  });
}
