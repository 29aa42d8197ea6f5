// Tick labels as people write them: 50,000 and 0.0001, where Bokeh has 5.000e+4 and 1.000e−4.
import { once } from "./dom.js";

const trimmed = (/** @type {string} */ text) => (text.includes(".") ? text.replace(/\.?0*$/, "") : text);

/**
 * `basic` in `poster/formats.py` writes the same.
 * @param {number[]} ticks
 */
function labels(ticks) {
  const largest = Math.max(0, ...ticks.map(Math.abs)) || 1;
  const gaps = ticks.slice(1).map((tick, index) => Math.abs(tick - ticks[index])).filter(Boolean);
  const step = gaps.length ? Math.min(...gaps) : largest;
  const decimals = 2 - Math.floor(Math.log10(step));
  const plain = (/** @type {number} */ tick) => {
    const text = trimmed(tick.toFixed(Math.min(Math.max(decimals, 3), 20)));
    // Smaller numbers may be years.
    return largest < 1e4 ? text : text.replace(/\d+/, (whole) => Number(whole).toLocaleString("en"));
  };
  const scientific = (/** @type {number} */ tick) => {
    const digits = Math.min(decimals + Math.floor(Math.log10(largest)), 20);
    return Math.abs(tick) > step / 1e4 ? tick.toExponential(digits).replace(/\.?0*e\+?/, "e") : "0";
  };
  const texts = ticks.map(largest >= 1e-5 && largest < 1e9 ? plain : scientific);
  return texts.map((text) => (text === "-0" ? "0" : text.replaceAll("-", "−")));
}

// Log axes and colour bars make formatters of their own, so it is the class that changes.
export const tidyTicks = once(() => {
  const { prototype } = Bokeh.Models.get("BasicTickFormatter");
  const { doFormat } = prototype;
  prototype.doFormat = function (/** @type {number[]} */ ticks, /** @type {unknown} */ options) {
    const stockPowers = this.power_limit_low === -3 && this.power_limit_high === 5;
    const isStock = this.precision === "auto" && this.use_scientific && stockPowers;
    return isStock ? labels(ticks) : doFormat.call(this, ticks, options);
  };
  return true;
});
