// What load() gives. Each method turns its arguments into one or two commands of the module.
/* global VERSION */
import { PlayedGame } from "./played_game.js";
import { GounkiError } from "./instance.js";

/** @import * as Gounki from "gounki" */

/**
 * Lists options as the C library takes them: firstNumber becomes first-number, true becomes "yes",
 * and an array repeats its option.
 * @param {object} options
 * @returns {[name: string, value: string][]}
 */
function settings(options) {
  return Object.entries(options).flatMap(([key, values]) => {
    const name = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    const words = [values ?? []].flat().map((value) => (value === true ? "yes" : value === false ? "no" : `${value}`));
    return words.map((word) => /** @type {[string, string]} */ ([name, word]));
  });
}

/**
 * @param {string} lines
 * @returns {Gounki.Diagnostic[]}
 */
const parseLines = (lines) => lines.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));

/** @param {Gounki.Input} input */
function bytesOf(input) {
  if (typeof input === "string") return new TextEncoder().encode(input);
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  if (input instanceof ArrayBuffer) return new Uint8Array(input);
  throw new TypeError("the input must be a string, a Uint8Array or an ArrayBuffer");
}

/** @implements {Gounki.Gounki} */
export class Library {
  version = VERSION;
  #instance;

  /** @param {import("./instance.js").Instance} instance */
  constructor(instance) {
    this.#instance = instance;
  }

  /**
   * @param {string} command
   * @param {Gounki.Input} input
   * @param {Gounki.ConvertOptions} reading
   * @param {object} request
   * @param {(value: any) => void} [onProgress]
   */
  #call(command, input, reading, request = {}, onProgress = undefined) {
    const { name = "-", from, game, files, width, layout, strip } = reading;
    // A string has been decoded already, whatever set an SGF game in it declares.
    const encoding = typeof input === "string" ? "UTF-8" : reading.encoding;
    const options = { name, reader: settings({ from, game, encoding }), writer: settings({ width, layout, strip }), ...request };
    return this.#instance.call(command, bytesOf(input), options, { files, onProgress });
  }

  /** @type {Gounki.Gounki["formats"]} */
  formats() {
    return this.#call("formats", "", {});
  }

  /** @type {Gounki.Gounki["check"]} */
  check(input, options = {}) {
    const mayBeArticle = !options.from && /\.(md|markdown)$/i.test(options.name ?? "");
    return parseLines(this.#call("check", input, options, { mayBeArticle }));
  }

  /** @type {Gounki.Gounki["convert"]} */
  convert(input, options = {}) {
    const { to = "gkr", width, layout, strip, spelling, record, keepValidPart } = options;
    const format = this.formats().find(({ name }) => name === to.toLowerCase());
    if (!format?.writes) {
      const names = this.formats().flatMap(({ name, writes }) => (writes ? [name] : []));
      throw new GounkiError(`'${to}' is no format that can be written; use ${names.join(", ")}`);
    }
    const writer = settings({ to, width, layout, strip });
    const answer = this.#call("convert", input, options, { writer, spelling, record, keepValidPart });
    const diagnostics = parseLines(answer.diagnostics);
    for (const diagnostic of diagnostics) options.onDiagnostic?.(diagnostic);
    if (answer.written > 1 && !format.holdsMany)
      throw new GounkiError(`${to} holds one record, and there are more: pick one with the option record`, diagnostics);
    if (!answer.leftOut) return answer.output;
    const error = diagnostics.find(({ severity }) => severity === "error");
    throw new GounkiError(`${error?.line}:${error?.column}: ${error?.message}`, diagnostics, answer.output);
  }

  /** @type {Gounki.Gounki["pictures"]} */
  pictures(input, options = {}) {
    const { name, from, game, encoding, files, record, node, position, spelling, ...drawing } = options;
    const diagram = settings({ to: "svg", ...drawing });
    const request = { hasRecord: input !== null, record, node, game, position, spelling, partial: drawing.partial, diagram };
    return this.#call("draw", input ?? "", { name, from, game, encoding, files }, request);
  }

  /** @type {Gounki.Gounki["diagram"]} */
  diagram(input, options = {}) {
    const pictures = this.pictures(input, options);
    if (pictures.length === 1) return pictures[0].text;
    throw new GounkiError(`these options give ${pictures.length} pictures; pictures() returns any number`);
  }

  /** @type {Gounki.Gounki["split"]} */
  split(input, options = {}) {
    return this.#call("split", input, options);
  }

  /** @type {Gounki.Gounki["game"]} */
  game(input = "", options = {}) {
    const isBlank = typeof input === "string" && !input.trim();
    return new PlayedGame(this, this.convert(isBlank ? "---\n---\n*\n" : input, { record: 1, ...options, to: "gkr" }));
  }

  /** @type {Gounki.Gounki["newGame"]} */
  newGame(header = {}) {
    const lines = Object.entries(header).map(([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(`${value}`)}\n`);
    return this.game(`---\n${lines.join("")}---\n*\n`);
  }

  /** @type {Gounki.Gounki["outline"]} */
  outline(text) {
    return this.#call("outline", text, {});
  }

  /** @type {Gounki.Gounki["position"]} */
  position(text, node) {
    return this.#call("position", text, {}, { node });
  }

  /** @type {Gounki.Gounki["edit"]} */
  edit(text, node, change, layout = {}) {
    const { header = {}, commands = {}, glyphs, ...rest } = change;
    const lists = { header: Object.entries(header), commands: Object.entries(commands), glyphs: glyphs?.join(" ") };
    return { text, ...this.#call("edit", text, layout, { ...rest, ...lists, node }) };
  }

  /** @type {Gounki.Gounki["repair"]} */
  repair(text, { width, layout, ...options } = {}) {
    const { report, candidates, text: repaired } = this.#call("repair", text, { width, layout }, { repair: settings(options) });
    const withEdits = (/** @type {object} */ candidate, /** @type {number} */ i) => ({ ...candidate, ...candidates[i] });
    return { status: report.status, candidates: report.candidates.map(withEdits), text: repaired };
  }

  /** @type {Gounki.Gounki["rank"]} */
  rank(text, node, { onProgress, ...options } = {}) {
    return this.#call("rank", text, {}, { node, engine: settings(options) }, onProgress);
  }

  /** @type {Gounki.Gounki["review"]} */
  review(text, { onProgress, width, layout, ...options } = {}) {
    return this.#call("review", text, { width, layout }, { engine: settings(options) }, onProgress);
  }
}
