// The form for commentary. What is typed is kept in the browser until the server has it, since a hall's Wi-Fi or an
// ended session can lose a form on its way.
{
  // The page after a save names the draft that the server now has.
  const saved = new URLSearchParams(location.search).get("saved");
  if (saved) {
    stored((storage) => storage.removeItem(`commentary:${saved}`));
    history.replaceState(null, "", location.pathname + location.hash);
  }

  const form = document.getElementById("commentary");
  if (form) {
    keepDraft(form);
    watchPhotos(form);
  }

  function keepDraft(form) {
    const key = `commentary:${form.dataset.draft}`;
    const names = ["text", "english"];
    const offer = document.getElementById("draft");
    const draft = stored((storage) => JSON.parse(storage.getItem(key)));
    const differs = (name) => draft[name].trim() !== form.elements[name].value.trim();

    offer.hidden = !(draft && names.some(differs));
    offer.querySelector("button").addEventListener("click", () => {
      for (const name of names) {
        form.elements[name].value = draft[name];
        // So that the server still notices what somebody else has saved since.
        form.elements[`was_${name}`].value = draft[`was_${name}`];
      }
      form.elements.text.dispatchEvent(new Event("input", { bubbles: true }));
      offer.hidden = true;
    });
    form.addEventListener("input", ({ target }) => {
      if (!names.includes(target.name)) return;
      const typed = names.flatMap((name) => [name, `was_${name}`]).map((name) => [name, form.elements[name].value]);
      stored((storage) => storage.setItem(key, JSON.stringify(Object.fromEntries(typed))));
    });
  }

  function stored(use) {
    try {
      return use(localStorage);
    } catch {
      return null; // Storage is full or forbidden, and the form works without it.
    }
  }

  // The server cannot read a request that is too large, so it could not give the text back.
  function watchPhotos(form) {
    const { photos, save } = form.elements;
    const label = save.textContent;
    photos.addEventListener("change", () => {
      const bytes = [...photos.files].reduce((sum, file) => sum + file.size, 0);
      const isTooMuch = bytes > Number(photos.dataset.mostBytes) || photos.files.length > 100;
      photos.setCustomValidity(isTooMuch ? photos.dataset.tooLarge : "");
      photos.reportValidity();
    });
    form.addEventListener("submit", () => photos.files.length && (save.textContent = save.dataset.sending));
    addEventListener("pageshow", () => (save.textContent = label));
  }
}
