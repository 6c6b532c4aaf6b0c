// Switching language loads the page again. This carries over what has been typed into it.
{
  const KEY = `typed:${location.pathname}`;
  const isTick = (field) => field.type === "checkbox" || field.type === "radio";
  const nameOf = (field) => JSON.stringify([field.form.getAttribute("action"), field.name, isTick(field) && field.value]);
  // A score sheet's forms are left to outbox/typing.js, which knows the hand that they were typed for.
  const fields = () =>
    [...document.querySelectorAll("main form:not(.entry) :is(input, select, textarea)")].filter(
      (field) => !["hidden", "password", "file"].includes(field.type),
    );

  // Untouched fields are left to the new page, which may know better. A form that came back from a post was all typed.
  const edited = new Set();
  document.addEventListener("input", (event) => edited.add(event.target));
  const link = document.querySelector(".masthead a[lang]");
  const isTyped = (field) => edited.has(field) || "posted" in link.dataset;

  link?.addEventListener("click", () => {
    const typed = fields().filter(isTyped).map((field) => [nameOf(field), isTick(field) ? field.checked : field.value]);
    if (typed.length) sessionStorage.setItem(KEY, JSON.stringify(typed));
  });

  let carried = new Map();
  try {
    carried = new Map(JSON.parse(sessionStorage.getItem(KEY)));
    sessionStorage.removeItem(KEY);
  } catch {
    // The browser blocks storage.
  }
  for (const field of fields().filter((each) => carried.has(nameOf(each)))) {
    field[isTick(field) ? "checked" : "value"] = carried.get(nameOf(field));
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  }
}
