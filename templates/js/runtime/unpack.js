// Reading what the build stored in the page: the inverse of `figures/packing.py`.
import { one } from "./dom.js";

/** @import { Block, States } from "./types.js" */

const TYPES = { f8: Float64Array, f4: Float32Array, i4: Int32Array, u2: Uint16Array, u1: Uint8Array };
const NEWLINE = 10;

/**
 * The bytes that an element holds, deflated and in base64.
 * @param {HTMLElement} element
 */
export async function inflate(element) {
  const text = atob(element.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {HTMLElement} element */
export async function inflateText(element) {
  return new TextDecoder().decode(await inflate(element));
}

/**
 * @param {HTMLElement} figure
 * @returns {Promise<States>}
 */
export async function readStates(figure) {
  const bytes = await inflate(one('[data-part="states"]', figure));
  let at = bytes.indexOf(NEWLINE) + 1;
  /** @type {States} */
  const states = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  states.numbers = new Float64Array(states.blocks.reduce((sum, block) => sum + block.count, 0));
  let filled = 0;
  for (const block of states.blocks) {
    const stored = readBlock(block, bytes.subarray(at));
    const { low = 0, step = 1, gap } = block;
    for (const value of stored) {
      if (gap === undefined) states.numbers[filled++] = value;
      else states.numbers[filled++] = value === gap ? NaN : low + value * step;
    }
    at += stored.byteLength;
  }
  return states;
}

/**
 * Joins a block's byte planes into words, and undoes the differencing.
 * @param {Block} block
 * @param {Uint8Array} planes
 */
function readBlock({ type, count, order }, planes) {
  const width = TYPES[type].BYTES_PER_ELEMENT;
  const words = new Uint8Array(count * width);
  for (let byte = 0; byte < width; byte++) {
    for (let i = 0; i < count; i++) words[i * width + byte] = planes[byte * count + i];
  }
  for (let pass = 0; pass < order; pass++) {
    for (let i = width, carry = 0; i < words.length; i++) {
      const sum = words[i] + words[i - width] + (i % width ? carry : 0);
      words[i] = sum;
      carry = sum >> 8;
    }
  }
  return new TYPES[type](words.buffer);
}
