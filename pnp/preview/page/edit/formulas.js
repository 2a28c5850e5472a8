/** Values as a template writes them: numbers, lengths with a unit, and expressions. */

const UNITS = { mm: [1, 2], cm: [10, 3], in: [25.4, 4], '"': [25.4, 4], pt: [25.4 / 72, 2] }; // Millimetres, and decimals.
const LENGTH = /^\s*(-?(?:\d+\.?\d*|\.\d+))(\s*)(mm|cm|in|"|pt|)\s*$/i;
const LONE = /^\s*\{\{((?:(?!\{\{|\}\})[^])*)\}\}\s*$/;

export const rounded = (number, decimals = 2) => Number(number.toFixed(decimals)) || 0;

export const isFormula = (value) => typeof value === "string" && /\{[{%]/.test(value);

/** Whether a value, or anything in a list or a table, is an expression. */
export const holdsFormula = (value) => isFormula(value) || (value !== null && typeof value === "object" && Object.values(value).some(holdsFormula));

/** What stands between the braces of a value that is one expression and nothing else; otherwise null. */
export const bodyOf = (value) => (typeof value === "string" && LONE.exec(value)?.[1].trim()) || null;

/** The millimetres of a number or of a length with a unit; NaN for anything else. */
export function lengthOf(value) {
  const found = typeof value === "string" && LENGTH.exec(value);
  return found ? Number(found[1]) * (UNITS[found[3].toLowerCase()]?.[0] ?? 1) : typeof value === "number" ? value : NaN;
}

/** `millimetres`, in the unit of `like`. */
export function inUnitOf(like, millimetres) {
  const found = typeof like === "string" && LENGTH.exec(like);
  if (!found || !found[3]) return rounded(millimetres);
  const [size, decimals] = UNITS[found[3].toLowerCase()];
  return `${rounded(millimetres / size, decimals)}${found[2]}${found[3]}`;
}

/** An expression with all that is in brackets or quotes blanked, so that only its outermost operators show. */
function outermost(body) {
  let [bare, before] = [body.replace(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g, "_"), null];
  while (bare !== before) [before, bare] = [bare, bare.replace(/\([^()[\]{}]*\)|\[[^()[\]{}]*\]|\{[^()[\]{}]*\}/g, "_")];
  return bare;
}

const isSum = (body) => !/\b(?:if|or|and|not|in|is)\b|[<>=~,]/.test(outermost(body));

/** An expression that is safe to divide or to take away. */
export const bracketed = (body) => (/^[\w.]+$/.test(outermost(body)) ? body : `(${body})`);

/** The same expression, with `amount` added. A number that it already ends in takes the amount, so it does not grow. */
export function plus(value, amount) {
  let body = bodyOf(value);
  const last = isSum(body) && /^([^]*[\w)\]])\s+([-+])\s+(\d+\.?\d*)$/.exec(body);
  if (last) [body, amount] = [last[1], amount + Number(last[2] + last[3])];
  if (!rounded(amount)) return `{{ ${outermost(body) === "_" && body.startsWith("(") ? body.slice(1, -1) : body} }}`;
  return `{{ ${isSum(body) ? body : `(${body})`} ${amount < 0 ? "-" : "+"} ${rounded(Math.abs(amount))} }}`;
}

/** A value as it is typed in a field. */
export const typedAs = (value) => (value !== null && typeof value === "object" ? JSON.stringify(value, null, 1).replace(/(,?)\n */g, (_, comma) => comma && ", ") : String(value ?? ""));
