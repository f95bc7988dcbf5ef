// Opens what is pasted, dropped, chosen or linked to. None of these replaces the game that is open.
import { attempt } from "./attempt.js";
import { askEncoding } from "./dialogs/encoding_dialog.js";
import { showFile } from "./dialogs/games_dialog.js";
import { notify } from "./notice.js";
import { readLink } from "./state/game_link.js";
import { newId } from "./state/saved_games.js";
import { say } from "./words/say.js";

/** @import { Summary } from "gounki" */
/** @import { Workbench } from "./state/workbench.js" */

const LARGEST_FILE_MB = 50;

/** A text field has only these line ends, and the library skips a byte order mark. */
const asTyped = (/** @type {string} */ text) => text.replace(/\r\n?/g, "\n").replace(/^\uFEFF/gm, "");

/**
 * Gives the games of a text. A text with one game stays whole, so that its errors keep their places.
 * @param {Workbench} bench
 * @param {string} text
 */
function gamesIn(bench, text) {
  const games = bench.gamesOf(asTyped(text));
  return games.length === 1 ? [{ ...games[0], text: asTyped(text) }] : games;
}

/**
 * @param {Workbench} bench
 * @param {string} name
 * @param {Summary[]} games
 */
function openGames(bench, name, games) {
  if (games.length === 1) return bench.openText(games[0].text);
  const { saved } = bench;
  const changed = new Set(saved.games().map(({ id }) => id.split("/")[0]));
  const isSame = (/** @type {Summary[]} */ others) =>
    others.length === games.length && others.every(({ text }, i) => text === games[i].text);
  const id = saved.files().find((file) => !changed.has(file.id) && isSame(file.games))?.id ?? newId();
  const isStored = saved.saveFile(id, { name, time: Date.now(), games });
  return showFile(bench, id, isStored ? "" : say("fileNotStored"));
}

/**
 * Tells whether the text held a game. It may also be a link to any copy of this page.
 * @param {Workbench} bench
 * @param {string} text
 */
export function openText(bench, text, name = say("pastedText")) {
  const link = /^\s*\S*(#game=\S+)\s*$/.exec(text);
  if (link) {
    location.hash = link[1];
    return true;
  }
  const games = gamesIn(bench, text);
  if (games.length) openGames(bench, name, games);
  return games.length > 0;
}

/**
 * Gives nothing if the bytes are neither UTF-8 nor marked as UTF-16.
 * @param {Uint8Array} bytes
 */
function decodeUnicode(bytes) {
  const mark = (bytes[0] << 8) | bytes[1];
  const encoding = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8";
  return attempt(() => new TextDecoder(encoding, { fatal: true }).decode(bytes));
}

/** @param {File} file */
async function unpackedBytes(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  return new Uint8Array(await new Response(file.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

/**
 * Gives nothing if the user declines to choose an encoding.
 * @param {Workbench} bench
 * @param {File} file
 * @returns {Promise<Summary[] | undefined>}
 */
async function gamesInFile(bench, file) {
  const bytes = await unpackedBytes(file);
  const unicode = decodeUnicode(bytes);
  if (unicode !== undefined) return gamesIn(bench, unicode);
  const diagnostics = bench.library.check(bytes);
  if (bytes.includes(0) && diagnostics.some(({ record }) => record === null)) return [];
  // A game in SGF can name its own encoding.
  const games = diagnostics.some(({ code }) => code === "encoding" || code === "bad-byte") ? [] : bench.gamesOf(bytes);
  if (games.length) return games;
  const text = await askEncoding(file.name, bytes);
  return text === undefined ? undefined : gamesIn(bench, text);
}

/**
 * Several files make one list.
 * @param {Workbench} bench
 * @param {File[]} files
 */
export async function openFiles(bench, files) {
  /** @type {Summary[][]} */
  const lists = [];
  /** @type {string[]} */
  const complaints = [];
  for (const file of files) {
    const isTooLarge = file.size > LARGEST_FILE_MB * 1e6;
    const games = isTooLarge ? [] : await gamesInFile(bench, file).catch(() => []);
    if (games?.length === 0) complaints.push(say(isTooLarge ? "fileTooLarge" : "noGameInFile", { name: file.name, size: LARGEST_FILE_MB }));
    lists.push(games ?? []);
  }
  if (lists.flat().length) openGames(bench, files[0].name + (files.length > 1 ? ", …" : ""), lists.flat());
  if (complaints.length) notify(complaints.join(" "));
}

/**
 * The link leaves the address, so that a reload keeps any later changes.
 * @param {Workbench} bench
 */
export async function openLink(bench) {
  const link = await readLink(location.hash).catch(() => notify(say("badLink")));
  if (location.hash) history.replaceState(null, "", location.href.replace(/#.*/, ""));
  if (link) bench.openText(asTyped(link.text), { node: link.node });
}

/** @param {Workbench} bench */
export function watchForRecords(bench) {
  /** @param {ClipboardEvent | DragEvent} event */
  const take = (event) => {
    const data = event instanceof DragEvent ? event.dataTransfer : event.clipboardData;
    const text = data?.getData("text/plain") ?? "";
    // Cells that are copied from a spreadsheet come with a picture of them.
    const files = event.type === "paste" && text ? [] : [...(data?.files ?? [])];
    const isInField = event.target instanceof Element && event.target.matches("input, textarea");
    if (event.defaultPrevented || (!files.length && (isInField || !text.trim()))) return;
    event.preventDefault();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    if (files.length) openFiles(bench, files);
    else if (!openText(bench, text)) notify(say("noGameInText"));
  };
  document.addEventListener("paste", take);
  document.addEventListener("drop", take);
  document.addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("hashchange", () => openLink(bench));
}
