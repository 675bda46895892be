// The second tap of a double tap must not land on whatever the first one brought under the thumb.

const WITHIN = 350;
const NEAR = 20;

/** Not where cards are logged: there, two quick taps on one seat are two cards. @param {HTMLElement} root */
export function ignoreDoubleTaps(root) {
  let last = { at: -Infinity, x: 0, y: 0 };

  /** @param {MouseEvent} event */
  function onTap(event) {
    if (!event.detail || (event.target instanceof Element && event.target.closest("input, .cards button"))) return;
    if (event.timeStamp - last.at < WITHIN && Math.hypot(event.clientX - last.x, event.clientY - last.y) < NEAR) {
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
