// Measures the workbench on a phone's screen, with Chromium slowing the CPU four times. The times
// are wall times, as the median of several rounds, so run it on an idle machine.
"use strict";
const { statSync } = require("node:fs");
const { join } = require("node:path");
const { fileURLToPath } = require("node:url");
const { ADDRESS, User, closeBrowser, native } = require("./user.js");

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const SLOWING = 4;
const PLIES = 300;
const TIMED_MOVES = 6;

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

/** Runs in the page, and gives the time at which a frame has been drawn that shows such an element, with these words. */
function installWatch() {
  window.whenShown = ([selector, words = ""]) =>
    new Promise((done) => {
      const isShown = () => document.querySelector(selector)?.textContent.includes(words);
      const look = () => (isShown() ? setTimeout(() => done(performance.now())) : requestAnimationFrame(look));
      requestAnimationFrame(look);
    });
  window.usable = window.whenShown([".move-entry > button"]);
  for (const type of ["pointerup", "change"]) addEventListener(type, (event) => (window.lastAction = event.timeStamp), true);
}

async function slowUser() {
  const user = await User.arrive("phone");
  await user.page.addInitScript(installWatch);
  await (await user.page.context().newCDPSession(user.page)).send("Emulation.setCPUThrottlingRate", { rate: SLOWING });
  return user.visit();
}

/** The times from the user's last action until each of the elements shows. */
async function timesUntil(user, elements, action) {
  await user.page.evaluate((list) => void (window.shown = Promise.all(list.map(window.whenShown))), elements);
  await action();
  return user.page.evaluate(async () => (await window.shown).map((time) => time - window.lastAction));
}

/** Plays the moves that follow the first 300. For each, it gives the time until the board shows it, and the time
 * until the list shows it too and the next move can be entered. */
async function timeMoves(user, game, moves) {
  await user.openFile("long.gkr", (game === "Gounki" ? "" : `---\ngame: ${game.toLowerCase()}\n---\n`) + moves.slice(0, PLIES).join(" "));
  await user.until(`#move-list [data-node="${PLIES}"]`);
  await user.tap("#last");
  const times = [];
  for (let ply = PLIES + 1; ply <= PLIES + TIMED_MOVES; ply++) {
    const move = moves[ply - 1];
    const onBoard = ["#board > svg desc", `. ${move}.`];
    const inList = [`main:not(:has(#board[aria-busy])) #move-list [data-node="${ply}"][aria-current]`];
    times.push(await timesUntil(user, [onBoard, inList], () => user.play(move.replace("-", " "))));
  }
  return times;
}

/** Random games of Pente end too soon, so this takes back each move that wins. */
async function longPente() {
  const game = (await require(join(process.env.BUILD, "web/package/index.cjs")).load()).newGame({ game: "pente" });
  for (let tries = 0; game.history().length < PLIES + TIMED_MOVES; tries++) {
    game.play(game.moves()[(tries * 101) % game.moves().length]);
    if (game.winner) game.undo();
  }
  return game.history();
}

/** The moves of a long generated game of each kind. */
async function longGames() {
  const sideways = ["b3-c3", "g6-f6", "c3-b3", "f6-g6"];
  const go = native("moves", "", "--game", "go", "--random", "1", "--seed", "1");
  return {
    Gounki: ["b2-b3", "g7-g6", ...Array.from({ length: PLIES + TIMED_MOVES }, (_, i) => sideways[i % 4])],
    Go: JSON.parse(native("convert", go, "--to", "json")).moves.map(({ move }) => move),
    Pente: await longPente(),
  };
}

async function main() {
  const thousand = native("moves", "", "--random", "1000", "--seed", "1");
  const games = await longGames();
  const times = { start: [], file: [], Gounki: [], Go: [], Pente: [] };
  for (let round = 0; round < ROUNDS; round++) {
    const user = await slowUser();
    times.start.push(await user.page.evaluate(() => window.usable));
    for (const [game, moves] of Object.entries(games)) times[game].push(...(await timeMoves(user, game, moves)));
    times.file.push(...(await timesUntil(user, [["#file-dialog li"]], () => user.openFile("many.gkr", thousand))));
    await user.page.context().close();
  }
  const figures = (list) => `${Math.round(median(list))} ms, at worst ${Math.round(Math.max(...list))}`;
  console.log(`the page: ${(statSync(fileURLToPath(ADDRESS)).size / 1e6).toFixed(2)} MB (goal: 3)`);
  console.log(`from opening the page until a move can be played: ${figures(times.start)} (goal: 2000)`);
  for (const game of Object.keys(games)) {
    console.log(`a move after ${PLIES} plies of ${game}, on the board: ${figures(times[game].map(([board]) => board))} (goal: 100)`);
    console.log(`  and in the list, with the next moves offered: ${figures(times[game].map(([, all]) => all))}`);
  }
  console.log(`the list of a file of 1,000 games, ${(thousand.length / 1e6).toFixed(1)} MB: ${figures(times.file)} (goal: 2000)`);
}

main().finally(closeBrowser);
