// Makes tables sort by a heading, and opens a student's feedback from the class table.
"use strict";
{
  /** @type {(a: HTMLElement, b: HTMLElement) => number} */
  const compare = (a, b) =>
    a.dataset.value
      ? Number(a.dataset.value) - Number(b.dataset.value)
      : (a.textContent ?? "").localeCompare(b.textContent ?? "", undefined, { numeric: true });

  for (const table of document.querySelectorAll("table")) {
    if (!table.classList.contains("sortable")) continue;
    const headings = [...table.rows[0].cells];
    headings.forEach((heading, column) => {
      const button = document.createElement("button");
      button.append(...heading.childNodes);
      heading.append(button);
      button.addEventListener("click", () => {
        const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
        for (const other of headings) other.removeAttribute("aria-sort");
        heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
        const body = table.tBodies[0];
        body.append(...[...body.rows].sort((a, b) => sign * compare(a.cells[column], b.cells[column])));
      });
    });
    for (const link of table.querySelectorAll("a")) {
      link.addEventListener("click", () => document.querySelector(link.hash)?.setAttribute("open", ""));
    }
  }
}
