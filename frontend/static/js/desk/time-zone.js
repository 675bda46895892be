// Something new starts in the organiser's own time zone, which a server seldom shares.

const field = document.querySelector("[name=time_zone]");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (field instanceof HTMLInputElement) field.value = here;
if (field instanceof HTMLSelectElement && [...field.options].some(({ value }) => value === here)) field.value = here;
