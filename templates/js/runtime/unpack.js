// Reading what the build stored in the page: the inverse of `figures/packing.py`.
import { one } from "./dom.js";

/** @import { Block, States } from "./types.js" */

const TYPES = { f8: Float64Array, f4: Float32Array, i4: Int32Array, u2: Uint16Array, u1: Uint8Array };
const NEWLINE = 10;

/**
 * The bytes that an element holds, deflated and in base64.
 * @param {HTMLElement} element
 */
export function inflate(element) {
  return inflated(element.textContent ?? "");
}

/** @param {string} base64 */
async function inflated(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {HTMLElement} element */
export async function inflateText(element) {
  return new TextDecoder().decode(await inflate(element));
}

/** The texts that `figures/store.py` packed. A block is unpacked when a text first needs it. */
export class Store {
  /** @param {string} packed */
  constructor(packed) {
    let firstText = 0;
    let firstPart = 0;
    /** @type {{ firstText: number, firstPart: number, data: string, parts?: string[], runs?: number[][] }[]} */
    this.blocks = [];
    for (const block of packed.split(" ")) {
      const [texts, parts, data] = block.split(",");
      this.blocks.push({ firstText, firstPart, data });
      firstText += Number(texts);
      firstPart += Number(parts);
    }
    /** @type {Set<Store["blocks"][0]>} */
    this.missing = new Set();
  }

  /**
   * The text, or undefined if some of its blocks are still packed.
   * @param {number} number
   */
  peek(number) {
    const own = this.blockWith("firstText", number);
    const runs = own.runs?.[number - own.firstText] ?? [];
    this.missing = new Set(own.runs ? [] : [own]);
    let text = "";
    for (let i = 0; i < runs.length; i += 2) {
      for (let part = runs[i], end = part + runs[i + 1]; part < end; part++) {
        const block = this.blockWith("firstPart", part);
        if (block.parts) text += block.parts[part - block.firstPart];
        else this.missing.add(block);
      }
    }
    return this.missing.size ? undefined : text;
  }

  /** @param {number} number */
  async text(number) {
    let text;
    while ((text = this.peek(number)) === undefined) {
      await Promise.all([...this.missing].map(async (block) => {
        [block.parts, block.runs] = JSON.parse(new TextDecoder().decode(await inflated(block.data)));
      }));
    }
    return text;
  }

  /**
   * @param {"firstText" | "firstPart"} first
   * @param {number} number
   */
  blockWith(first, number) {
    let at = 0;
    while (this.blocks[at + 1]?.[first] <= number) at++;
    return this.blocks[at];
  }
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
