"use strict";
(() => {
  const form = document.getElementById("filters");
  if (!form) return;
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const findings = all(".finding");
  const rows = new Map(all("[data-for]").map((row) => [row.dataset.for, row]));
  const clear = form.querySelector("button");

  function filter() {
    const chosen = all("select", form).filter((select) => select.value);
    let shown = 0;
    for (const finding of findings) {
      finding.hidden = !chosen.every((select) => finding.dataset[select.name].split(" ").includes(select.value));
      if (rows.has(finding.id)) rows.get(finding.id).hidden = finding.hidden;
      if (!finding.hidden) shown++;
    }
    for (const group of all(".group")) group.hidden = !group.querySelector(".finding:not([hidden])");
    if (chosen.length) for (const fold of all(".fold")) fold.open = true;
    clear.hidden = !chosen.length;
    document.getElementById("shown").textContent = chosen.length ? `${shown} of ${findings.length} findings` : "";
  }

  function reset() {
    for (const select of all("select", form)) select.value = "";
    filter();
  }

  // A link leads to its finding even when that is filtered out or folded.
  function reveal() {
    const finding = findings.find((candidate) => "#" + candidate.id === location.hash);
    if (!finding) return;
    if (finding.hidden) reset();
    for (const details of [finding.closest("details"), finding.querySelector("details")]) {
      if (details) details.open = true;
    }
    finding.focus({ preventScroll: true });
    finding.scrollIntoView();
  }

  form.addEventListener("change", filter);
  form.addEventListener("reset", () => {
    reset();
    form.elements[0].focus();
  });
  addEventListener("hashchange", reveal);
  addEventListener("beforeprint", () => all("details").forEach((details) => (details.open = true)));
  form.hidden = false;
  reveal();
})();
