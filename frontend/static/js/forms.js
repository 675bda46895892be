// A double tap sends a form once. The second request would cancel the first, and with it any cookie in its answer.
const WITHIN = 1500;

let last = { form: /** @type {EventTarget | null} */ (null), at: -Infinity };

addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (event.target === last.form && event.timeStamp - last.at < WITHIN) event.preventDefault();
  else last = { form: event.target, at: event.timeStamp };
});

// A button with a question asks it before any other script handles its form.
addEventListener(
  "submit",
  (event) => {
    const question = event.submitter?.dataset.confirm;
    if (question && !confirm(question)) event.preventDefault();
  },
  { capture: true },
);

// A menu closes on a tap outside it.
addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (target instanceof Node && !menu.contains(target)) menu.removeAttribute("open");
  }
});
