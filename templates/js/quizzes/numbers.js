// A number as people type it: 0,811  .811  3/4  81.1%  1 000  2e-3  −２．５

const POWER = /\s*[x×*·]\s*10\^\(?([-+]?\d+)\)?/;
const PLAIN = /^([-+]?(?:\d+\.?\d*|\.\d+))(?:e([-+]?\d+))?$/;
const GROUPED = /^[-+]?[1-9]\d{0,2}([ ,'])\d{3}(?:\1\d{3})*(?:\.\d*)?$/;
const GROUPED_FOR_COMMA = /^[-+]?[1-9]\d{0,2}(?:(?:[ .]\d{3})+,\d*|(?:\.\d{3}){2,})$/;

/**
 * All that a decimal can mean: 1,500 is one and a half in some countries.
 * @param {string} typed
 * @param {number} shift of its power of ten, which unlike a division is exact
 */
function decimals(typed, shift) {
  const spellings = [typed.replace(",", ".")];
  if (GROUPED.test(typed)) spellings.push(typed.replace(/[ ,']/g, ""));
  if (GROUPED_FOR_COMMA.test(typed)) spellings.push(typed.replace(/[ .]/g, "").replace(",", "."));
  return spellings.flatMap((spelling) => {
    const match = PLAIN.exec(spelling);
    return match ? [Number(`${match[1]}e${Number(match[2] ?? 0) + shift}`)] : [];
  });
}

/**
 * None if it is no number.
 * @param {string} typed
 * @param {boolean} mayBePercent The question asks for a percentage, so its sign may be left out.
 */
export function readings(typed, mayBePercent) {
  const plain = typed.normalize("NFKC").toLowerCase().replace(/[−–]/g, "-").replace("⁄", "/").replace("。", ".");
  const [, number, percent] = /^\s*(.*?)\s*(%?)\s*$/s.exec(plain.replace(POWER, "e$1")) ?? [];
  const [above, below = "1", ...rest] = number.split(/\s*\/\s*/);
  const shifts = percent ? [-2] : mayBePercent ? [0, -2] : [0];
  const all = shifts.flatMap((shift) => decimals(above, shift)).flatMap((a) => decimals(below, 0).map((b) => a / b));
  return rest.length ? [] : all.filter(Number.isFinite);
}
