// Keeps games and opened files in the browser's local storage, each under a key of its own. What
// cannot be stored stays in memory, and is tried again with every later write.
import { attempt } from "../attempt.js";

/** @import { Side, Summary } from "gounki" */

/**
 * @typedef {object} SavedGame
 * @property {string} text
 * @property {number} time When it last changed.
 * @property {{side: Side, level: number}} [opponent] The computer, while it plays in this game.
 */

/**
 * A file of several games, as it was opened. A game of it that has been changed is a SavedGame with
 * the id "FILE/INDEX".
 * @typedef {{name: string, time: number, games: Summary[]}} SavedFile
 */

/** @typedef {{id: string, node: number, flipped: boolean}} View What a tab is looking at. */

const PREFIX = "gounki-workbench:";
/** A larger file would take the room that the user's own work needs. It counts characters. */
const LARGEST_STORED_FILE = 1_500_000;

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

export class SavedGames {
  /** @type {Map<string, string>} What could not be stored, as JSON. */
  #unstored = new Map();
  /** @type {Map<string, SavedFile>} Files never change, so each is parsed only once. */
  #files = new Map();
  #onFailing;

  /** @param {(failing: boolean) => void} onFailing Is told whether work is at risk. */
  constructor(onFailing) {
    this.#onFailing = onFailing;
    onFailing(!this.#store("test", ""));
    attempt(() => localStorage.removeItem(`${PREFIX}test`));
    addEventListener("beforeunload", (event) => {
      if (this.#unstored.size) event.preventDefault();
    });
  }

  /** @param {string} key */
  #read(key) {
    return attempt(() => JSON.parse(this.#unstored.get(key) ?? localStorage.getItem(PREFIX + key) ?? ""));
  }

  /**
   * @param {string} key
   * @param {string} json
   */
  #store(key, json) {
    return attempt(() => (localStorage.setItem(PREFIX + key, json), true)) ?? false;
  }

  #storeWhatWaits() {
    for (const [key, json] of this.#unstored) if (this.#store(key, json)) this.#unstored.delete(key);
    this.#onFailing(this.#unstored.size > 0);
  }

  /** @param {"game" | "file"} kind */
  #ids(kind) {
    const stored = (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(PREFIX));
    const keys = new Set([...stored.map((key) => key.slice(PREFIX.length)), ...this.#unstored.keys()]);
    return [...keys].filter((key) => key.startsWith(`${kind}:`)).map((key) => key.slice(`${kind}:`.length));
  }

  /**
   * @param {string} id
   * @returns {SavedGame | undefined}
   */
  game(id) {
    const game = this.#read(`game:${id}`);
    return typeof game?.text === "string" ? game : undefined;
  }

  /**
   * As game(), but it also finds an unchanged game of a file.
   * @param {string} id
   * @returns {SavedGame | undefined}
   */
  gameOrOriginal(id) {
    const place = this.placeInFile(id);
    return this.game(id) ?? (place && { text: place.file.games[place.index].text, time: place.file.time });
  }

  /** @param {string} id */
  placeInFile(id) {
    const [fileId, index] = id.split("/");
    const file = index ? this.file(fileId) : undefined;
    return file?.games[Number(index)] && { fileId, file, index: Number(index) };
  }

  games() {
    return this.#ids("game").flatMap((id) => {
      const game = this.game(id);
      return game ? [{ id, ...game }] : [];
    });
  }

  /**
   * @param {string} id
   * @param {SavedGame} game
   */
  saveGame(id, game) {
    this.#unstored.set(`game:${id}`, JSON.stringify(game));
    this.#storeWhatWaits();
  }

  /**
   * @param {string} id
   * @returns {SavedFile | undefined}
   */
  file(id) {
    const file = this.#files.get(id) ?? this.#read(`file:${id}`);
    if (!Array.isArray(file?.games)) return undefined;
    this.#files.set(id, file);
    return file;
  }

  files() {
    return [...new Set([...this.#ids("file"), ...this.#files.keys()])].flatMap((id) => {
      const file = this.file(id);
      return file ? [{ id, ...file }] : [];
    });
  }

  /**
   * Tells whether the file will still be there after a reload.
   * @param {string} id
   * @param {SavedFile} file
   */
  saveFile(id, file) {
    const json = JSON.stringify(file);
    this.#files.set(id, file);
    return json.length <= LARGEST_STORED_FILE && this.#store(`file:${id}`, json);
  }

  /** @param {string} id That of a game or a file. The changed games of a file stay. */
  remove(id) {
    this.#files.delete(id);
    for (const key of [`game:${id}`, `file:${id}`]) {
      this.#unstored.delete(key);
      attempt(() => localStorage.removeItem(PREFIX + key));
    }
    this.#storeWhatWaits();
  }

  /**
   * This tab's view or, in a new tab, the latest of any.
   * @returns {View | undefined}
   */
  view() {
    const view = attempt(() => JSON.parse(sessionStorage.getItem(`${PREFIX}view`) ?? "")) ?? this.#read("view");
    return typeof view?.id === "string" ? view : undefined;
  }

  /** @param {View} view */
  saveView(view) {
    attempt(() => sessionStorage.setItem(`${PREFIX}view`, JSON.stringify(view)));
    this.#store("view", JSON.stringify(view));
  }

  /** @param {string} name */
  preference(name) {
    const value = this.#read(`preference:${name}`);
    return typeof value === "string" ? value : undefined;
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  setPreference(name, value) {
    this.#store(`preference:${name}`, JSON.stringify(value));
  }
}
