// A stage's form shows only the options that its format uses.

/** @param {HTMLSelectElement} select */
function showOptions(select) {
  /** @type {Record<string, string[]>} */
  const unused = JSON.parse(select.dataset.unusedOptions ?? "{}");
  for (const option of new Set(Object.values(unused).flat())) {
    const field = select.closest(".stage")?.querySelector(`[name$="${option}"]`)?.closest(".field");
    field?.toggleAttribute("hidden", unused[select.value].includes(option));
  }
}

for (const select of document.querySelectorAll("select")) {
  if (!select.dataset.unusedOptions) continue;
  showOptions(select);
  select.addEventListener("change", () => showOptions(select));
}
