// The list is read again as soon as a column is changed, so that Import cannot save an outdated preview.

const form = /** @type {HTMLFormElement | null} */ (document.getElementById("columns"));
form?.addEventListener("change", () => form.submit());
