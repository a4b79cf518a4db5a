// Keeps each position, such as 0 0 0 2 4, on one line, in whatever text it appears.
"use strict";
{
  const position = /(\b\d+(?: \d+)+\b[.,:;]?)/;

  /** @param {Element} root */
  const keepTogether = (root) => {
    const texts = [];
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));

    for (const text of texts) {
      if (!position.test(text.data) || text.parentElement?.closest("script, option, svg, .position")) continue;
      // Splitting at a pattern with a group puts the positions at the odd places.
      text.replaceWith(...text.data.split(position).map((part, i) =>
        i % 2 === 0 ? part : Object.assign(document.createElement("span"), { className: "position", textContent: part })));
    }
  };

  keepTogether(document.body);
  const replayStatus = document.getElementById("status");
  if (replayStatus) new MutationObserver(() => keepTogether(replayStatus)).observe(replayStatus, { childList: true });
}
