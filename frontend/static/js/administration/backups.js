// Shows how far a download or a restore has come, while the browser waits for the form's answer.

import { newId, timeout } from "../api.js";

const ASK_EVERY = 300;

const form = /** @type {HTMLFormElement} */ (document.querySelector("[data-progress]"));
const button = /** @type {HTMLButtonElement} */ (form.querySelector("button"));
const bar = /** @type {HTMLProgressElement} */ (form.querySelector("progress"));
const status = /** @type {HTMLElement} */ (form.querySelector("[role=status]"));
const file = /** @type {HTMLInputElement | null} */ (form.querySelector("[type=file]"));

file?.addEventListener("change", () => {
  const tooLarge = (file.files?.[0]?.size ?? 0) > Number(file.dataset.mostBytes);
  file.setCustomValidity(tooLarge ? (file.dataset.tooLarge ?? "") : "");
  file.reportValidity();
});

form.addEventListener("submit", () => {
  form.once.value = newId(); // A download leaves the page open, and the next one has a progress of its own.
  for (const outdated of form.querySelectorAll(".error")) outdated.remove();
  form.current.removeAttribute("aria-invalid");
  button.disabled = true;
  bar.hidden = false;
  show({ text: "", done: 0 });
  setTimeout(follow, ASK_EVERY);
});

// Coming back with the browser's Back button must not find the form stuck.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

async function follow() {
  const progress = await fetch(`${form.dataset.progress}?once=${form.once.value}`, { signal: timeout(5000) })
    .then((response) => response.json())
    .catch(() => null);
  if (progress?.ended) return finish();
  if (progress) show(progress);
  setTimeout(follow, ASK_EVERY);
}

/** @param {{text: string, done: number}} progress */
function show({ text, done }) {
  const words = text || (status.dataset.starting ?? "");
  if (status.textContent !== words) status.textContent = words;
  if (done) bar.value = done;
  else bar.removeAttribute("value");
}

// After a restore or a refusal, another page takes the place of this one.
function finish() {
  if (!form.dataset.downloaded) return;
  form.current.value = "";
  button.disabled = false;
  bar.hidden = true;
  status.textContent = form.dataset.downloaded;
}
