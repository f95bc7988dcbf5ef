// A running copy of the WebAssembly module, and the one way to call it: see wasm/request.h.
import { FileSystem } from "./file_system.js";

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(size: number) => number} malloc
 * @property {(address: number) => void} free
 * @property {(command: number, options: number, input: number, size: number) => number} gounki_call
 */

/** @implements {Gounki.Failure} */
export class GounkiError extends Error {
  name = "GounkiError";

  /**
   * @param {string} message
   * @param {Gounki.Diagnostic[]} diagnostics
   * @param {string} output
   */
  constructor(message, diagnostics = [], output = "") {
    super(message);
    this.diagnostics = diagnostics;
    this.output = output;
  }
}

/** @import * as Gounki from "gounki" */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/**
 * JSON.stringify() would write half of a surrogate pair as an escape that is not valid text.
 * @param {string} _key
 * @param {unknown} value
 */
const wellFormed = (_key, value) => (typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value);

export class Instance {
  #module;
  #files = new FileSystem(() => this.#exports.memory.buffer);
  /** @type {WebAssembly.Instance | undefined} */
  #running;
  /** @type {((value: any) => void) | undefined} */
  #onProgress;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
  }

  /** @param {WebAssembly.Module} module */
  static async start(module) {
    const instance = new Instance(module);
    instance.#initialize(await WebAssembly.instantiate(module, instance.#imports()));
    return instance;
  }

  get #exports() {
    return /** @type {Exports} */ (this.#running?.exports);
  }

  /** @returns {WebAssembly.Imports} */
  #imports() {
    const progress = (/** @type {number} */ json) => this.#onProgress?.(JSON.parse(this.#readString(json)));
    return { env: { gounki_progress: progress }, wasi_snapshot_preview1: this.#files.systemCalls(this.#module) };
  }

  /** @param {WebAssembly.Instance} running */
  #initialize(running) {
    this.#running = running;
    this.#exports._initialize();
  }

  /** @param {number} address */
  #readString(address) {
    const bytes = new Uint8Array(this.#exports.memory.buffer, address >>> 0);
    return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /**
   * Copies bytes into the module's memory, with a NUL after them.
   * @param {Uint8Array} bytes
   */
  #copyIn(bytes) {
    const address = this.#exports.malloc(bytes.length + 1) >>> 0;
    if (!address) throw new GounkiError("there is not enough memory");
    const room = new Uint8Array(this.#exports.memory.buffer, address, bytes.length + 1);
    room.set(bytes);
    room[bytes.length] = 0;
    return address;
  }

  /**
   * Runs a command, and gives its answer or throws a GounkiError.
   * @param {string} command
   * @param {Uint8Array} input
   * @param {object} options
   * @param {{files?: Gounki.Files, onProgress?: (value: any) => void}} surroundings
   * @returns {any}
   */
  call(command, input, options, { files = {}, onProgress } = {}) {
    if (!this.#running) this.#initialize(new WebAssembly.Instance(this.#module, this.#imports()));
    this.#files.replace(files);
    this.#onProgress = onProgress;
    let answer;
    try {
      const texts = [command, JSON.stringify(options, wellFormed)].map((text) => encoder.encode(text));
      const addresses = [...texts, input].map((bytes) => this.#copyIn(bytes));
      const result = this.#exports.gounki_call(addresses[0], addresses[1], addresses[2], input.length);
      if (!result) throw new GounkiError("there is not enough memory");
      answer = JSON.parse(this.#readString(result));
      for (const address of addresses) this.#exports.free(address);
    } catch (error) {
      // The call ended midway, so the next one starts with fresh memory.
      this.#running = undefined;
      throw error;
    }
    if (answer.error !== undefined) throw new GounkiError(answer.error);
    return answer;
  }
}
