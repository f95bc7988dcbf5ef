// Two lists of games: those that this browser keeps, and those of one file.
import { button, fill, make } from "../dom.js";
import { icon } from "../icons.js";
import { newId } from "../state/saved_games.js";
import { gameName, language, say } from "../words/say.js";
import { Dialog } from "./dialog.js";

/** @import { Summary } from "gounki" */
/** @import { Workbench } from "../state/workbench.js" */

/**
 * @typedef {object} ListedGame
 * @property {string} title
 * @property {string} facts
 * @property {boolean} [isOpen]
 * @property {() => void} open
 * @property {() => void} [remove]
 */

const ROWS_AT_ONCE = 100;

/** @param {string} text */
const withoutAccents = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * @param {Summary | undefined} game
 * @param {string[]} more
 */
function describe(game, ...more) {
  if (!game) return { title: say("noGameYet"), facts: more.join(" · ") };
  const players = game.white || game.black ? `${game.white ?? "?"} – ${game.black ?? "?"}` : "";
  const facts = [
    game.title && players,
    game.result === "*" ? "" : game.result,
    gameName(game.game),
    say(game.plies === 1 ? "onePly" : "plies", { count: game.plies }),
    game.event,
    game.date,
    game.errors ? say("hasErrors") : "",
    ...more,
  ];
  return { title: game.title || players || say("untitled"), facts: facts.filter(Boolean).join(" · ") };
}

/** @param {ListedGame} game */
function row({ title, facts, isOpen, open, remove }) {
  const ariaCurrent = isOpen ? "true" : null;
  const main = make("button", { type: "button", onclick: open, ariaCurrent }, make("bdi", {}, title), make("small", {}, facts));
  const label = say("deleteGame", { name: title });
  return make("li", {}, main, remove && make("button", { type: "button", onclick: remove, ariaLabel: label, title: label }, icon("bin")));
}

/**
 * A list with a field to search it.
 * @param {ListedGame[]} games
 */
function searchableList(games) {
  const list = make("ul", { className: "choices" });
  const search = make("input", { type: "search", placeholder: say("search"), ariaLabel: say("search") });
  const more = button(say("showMore"), () => show(list.children.length + 5 * ROWS_AT_ONCE));
  const show = (/** @type {number} */ count) => {
    const words = withoutAccents(search.value).split(/\s+/).filter(Boolean);
    const found = games.filter(({ title, facts }) => words.every((word) => withoutAccents(`${title} ${facts}`).includes(word)));
    fill(list, ...found.slice(0, count).map(row), !found.length && make("li", { className: "quiet" }, say("noGames")));
    more.hidden = found.length <= count;
  };
  search.oninput = () => show(ROWS_AT_ONCE);
  show(Math.max(ROWS_AT_ONCE, games.findIndex(({ isOpen }) => isOpen) + 10));
  return [games.length > 8 && search, list, more];
}

/**
 * @param {Workbench} bench
 * @param {string} fileId
 */
export function showFile(bench, fileId, warning = "") {
  const file = bench.saved.file(fileId);
  if (!file) return;
  const dialog = new Dialog("file-dialog", say("fileTitle", { name: file.name, count: file.games.length }));
  const changed = new Map(bench.saved.games().map(({ id, text }) => [id, text]));
  const games = file.games.map((original, index) => {
    const id = `${fileId}/${index}`;
    const text = changed.get(id);
    const { title, facts } = text ? describe(bench.gamesOf(text)[0], say("changed")) : describe(original);
    return { title: `${index + 1}. ${title}`, facts, open: dialog.closeAnd(() => bench.open(id)), isOpen: id === bench.id };
  });
  dialog.show(searchableList(games));
  dialog.tell(warning);
  dialog.element.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
}

/** @param {Workbench} bench */
export function showGames(bench) {
  const { saved } = bench;
  const dialog = new Dialog("games-dialog", say("gamesTitle"));
  const when = new Intl.DateTimeFormat(language(), { dateStyle: "medium", timeStyle: "short" });
  /** @type {(() => void)[]} Each puts back something that was deleted. */
  const restorers = [];

  /** @type {(id: string, restore: () => void) => void} */
  const remove = (id, restore) => {
    saved.remove(id);
    restorers.push(restore);
    if (id === bench.id) bench.open(newId());
    else bench.announce("view");
    show();
  };
  const restoreLast = () => {
    restorers.pop()?.();
    show();
  };

  function show() {
    const games = saved.games().map(({ id, ...game }) => ({
      ...describe(bench.gamesOf(game.text)[0], when.format(game.time)),
      time: game.time,
      isOpen: id === bench.id,
      open: dialog.closeAnd(() => id === bench.id || bench.open(id)),
      remove: () => remove(id, () => saved.saveGame(id, game)),
    }));
    const files = saved.files().map(({ id, ...file }) => ({
      title: say("fileTitle", { name: file.name, count: file.games.length }),
      facts: when.format(file.time),
      time: file.time,
      open: dialog.closeAnd(() => showFile(bench, id)),
      remove: () => remove(id, () => saved.saveFile(id, file)),
    }));
    const all = [...games, ...files].sort((a, b) => b.time - a.time);
    const undo = restorers.length > 0 && button(say("undoDelete"), restoreLast);
    dialog.show([make("p", { className: "quiet" }, say("gamesNote")), ...searchableList(all)], [undo]);
    if (undo) undo.focus();
  }
  show();
}
