// Notebooks move scripts or run them again, so one set of listeners serves every report in the document.
(() => {
  if (document.jrcnormSearch) return;
  document.jrcnormSearch = true;

  const fold = (text) => text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replaceAll("ł", "l");

  // With `entity`, that one alone; otherwise those that match the search box and the pressed types.
  function narrow(report, entity) {
    const words = fold(report.querySelector("input").value).split(/\s+/).filter(Boolean);
    const types = [...report.querySelectorAll('[aria-pressed="true"]')].map((button) => button.dataset.type);
    const narrowed = entity !== undefined || words.length > 0 || types.length > 0;
    const most = Number(report.querySelector("table").dataset.most);
    const shown = new Set();
    for (const row of report.querySelectorAll("tbody tr")) {
      row.names ??= fold(row.dataset.names);
      const matches = words.every((word) => row.names.includes(word))
        && (types.length === 0 || types.includes(row.dataset.type));
      const wanted = entity === undefined ? matches : row.dataset.entity === entity;
      if (wanted) shown.add(row.dataset.entity);
      row.hidden = !wanted || shown.size > most;
    }
    report.querySelector("footer").hidden = shown.size <= most;
    let articles = 0;
    for (const article of report.querySelectorAll("article")) {
      const marks = [...article.querySelectorAll("mark")];
      for (const mark of marks) mark.classList.toggle("jn-other", !shown.has(mark.dataset.entity));
      article.hidden = narrowed && !marks.some((mark) => shown.has(mark.dataset.entity));
      if (!article.hidden) articles += 1;
    }
    report.chosen = entity;
    report.querySelector("output").value = narrowed ? `Found: entities ${shown.size}, articles ${articles}` : "";
  }

  function listen(type, selector, handle) {
    document.addEventListener(type, (event) => {
      const target = event.composedPath()[0].closest?.(`.jrcnorm ${selector}`);
      if (target) handle(target.closest(".jrcnorm"), target);
    });
  }

  listen("input", "input", (report) => narrow(report));
  listen("click", "[aria-pressed]", (report, button) => {
    button.setAttribute("aria-pressed", button.getAttribute("aria-pressed") === "false");
    narrow(report);
  });
  listen("click", ":is(mark, td button)", (report, target) => {
    const entity = target.closest("[data-entity]").dataset.entity;
    const chosen = entity === report.chosen ? undefined : entity;
    report.querySelector("input").value = chosen ?? "";
    narrow(report, chosen);
  });
})();
