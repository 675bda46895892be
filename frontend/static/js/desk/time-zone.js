// Something new starts in the organiser's own time zone, which a server seldom shares.

const choice = /** @type {HTMLSelectElement} */ (document.querySelector("[name=time_zone]"));
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if ([...choice.options].some(({ value }) => value === here)) choice.value = here;
