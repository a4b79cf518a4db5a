// What the other scripts share. Students' files and names reach the page as text only.

/**
 * @typedef {{id: string, name: string, status: string, score: string, work: string, marks: Record<string, string>, partner?: string}} Student
 * @typedef {{title: string, lines: {name: string, points: number}[], students: Student[], problem?: string, conflict?: string}} Class
 * @typedef {{notes: string[]?, feedback: string, sameAs: string[]?}} Results
 * @typedef {{name: string, runs: [string, string][]?, note?: string, program: boolean}} WorkFile
 */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/** @type {(tag: string, ...children: (string | Node)[]) => HTMLElement} */
export const make = (tag, ...children) => {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
};

/** @type {(label: string, act: () => void) => HTMLElement} */
export const button = (label, act) => Object.assign(make("button", label), { type: "button", onclick: act });

/** @type {(path: string, body?: object) => Promise<any>} */
export const ask = async (path, body) => {
  try {
    const response = await fetch(path, body && { method: "POST", body: JSON.stringify(body) });
    return await response.json();
  } catch {
    throw new Error("nimarena mark does not answer. If it was stopped, start it again, and use its new address");
  }
};

/** @param {WorkFile} file */
export function drawFile(file) {
  const text = make("pre", file.note ?? "");
  for (const [className, run] of file.runs ?? []) {
    text.append(className ? Object.assign(make("span", run), { className }) : run);
  }
  return make("article", make("h3", file.name), text);
}

/** Changes only the options that differ, since a class may have hundreds. @type {(list: HTMLElement, options: string[][]) => void} */
export const setOptions = (list, options) => {
  const old = [...list.querySelectorAll("option")];
  old.slice(options.length).forEach((option) => option.remove());
  options.forEach(([text, value], i) => {
    const option = old[i] ?? list.appendChild(new Option());
    if (option.textContent !== text || option.value !== value) {
      Object.assign(option, { text, value });
    }
  });
};
