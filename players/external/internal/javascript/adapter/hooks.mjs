// These hooks make Node load the bot's files as ES modules if they look like modules, with or
// without a package.json. They also let the adapter see the names inside the bot's own file.
import { fileURLToPath } from "node:url";
import source from "./source.cjs";

/** @typedef {(url: string, context: object) => Promise<object>} Next */

/**
 * Adds the extension that bundlers let an import leave out.
 * @param {string} specifier
 * @param {object} context
 * @param {Next} next
 */
export async function resolve(specifier, context, next) {
  try {
    return await next(specifier, context);
  } catch (error) {
    if (!specifier.startsWith(".")) throw error;
    return next(`${specifier}.js`, context).catch(() => Promise.reject(error));
  }
}

/**
 * @param {string} url
 * @param {object} context
 * @param {Next} next
 */
export async function load(url, context, next) {
  if (!/^file:.*\.m?js(\?.*)?$/.test(url) || url.includes("/node_modules/")) return next(url, context);

  const file = fileURLToPath(url);
  const text = source.read(file);
  if (!source.isModule(file, text)) return next(url, context);

  const peek = file === process.env.NIMARENA_BOT ? "globalThis.nimarenaEval = (code) => eval(code);" : "";
  return { format: "module", source: peek + text, shortCircuit: true };
}
