// Marks each table that is wider than the screen, and whether more of it lies to the right.
"use strict";
for (const area of document.querySelectorAll(".scroll")) {
  const mark = () => {
    const hidden = area.scrollWidth - area.clientWidth;
    area.classList.toggle("wider", hidden > 1);
    area.classList.toggle("more", hidden - area.scrollLeft > 1);
  };
  area.addEventListener("scroll", mark);
  window.addEventListener("resize", mark);
  mark();
}
