// What a reader does with the pages that html.test.sh makes.
"use strict";

/**
 * Taps the cells of a puzzle's board. "OUT" is above it.
 * @param {Reader} reader
 * @param {Element} svg
 * @param {string} cells
 */
function tapCells(reader, svg, cells) {
  svg.scrollIntoView({ block: "center" });
  for (const cell of cells.split(" ")) {
    const { left, bottom, width } = /** @type {Element} */ (svg.querySelector("g > path")).getBoundingClientRect();
    const [x, y] = cell === "OUT" ? [3, 7.8] : [cell.charCodeAt(0) - 97, Number(cell[1]) - 1];
    reader.tapAt(left + ((x + 0.5) * width) / 8, bottom - ((y + 0.5) * width) / 8);
  }
}

drive({
  async keys(screen) {
    const reader = await Reader.open(screen, "game.html");
    const board = reader.find(".board svg");
    const start = shapes(board);
    const press = (/** @type {string} */ keys) =>
      reader.note(keys, ...keys.split(" ").map((key) => (reader.press(key), reader.status())));
    board.scrollIntoView();
    press("ArrowRight ArrowRight ArrowDown ArrowRight ArrowLeft ArrowUp");
    reader.tap(reader.find(".variation .move", "g1-g2+"));
    reader.note("click", reader.status(), reader.find("[aria-current]").textContent);
    reader.note("as its diagram", shapes(board) === shapes(reader.find("figure svg")));
    reader.note("sign of a variation", reader.sees(reader.find(".sign")));
    reader.tap(reader.find("button[title='Back to the main line']"));
    reader.note("main line", reader.status(), reader.sees(reader.find(".sign")));
    press("Home");
    reader.note("as at first", shapes(board) === start);
    reader.tap(reader.find("button[title=Forward]"));
    reader.tap(reader.find(".controls button", "h8-h7+"));
    reader.note("choice", reader.status());
    press("Escape End");
    reader.note("scripts", reader.all("script").length, reader.window.document.title);
  },

  async fits(screen) {
    for (const page of ["game", "puzzles", "article"])
      for (const scripts of [true, false]) {
        const reader = await Reader.open(screen, `${page}.html`, scripts);
        const root = reader.window.document.documentElement;
        const wide = reader.find("figure svg").getBoundingClientRect().width > 200;
        const name = `${page}, ${reader.all("button").length ? "live" : "still"}`;
        reader.note(name, root.scrollWidth <= root.clientWidth, wide);
      }
  },

  async forward(screen) {
    for (const page of ["annotated", "go"]) {
      const reader = await Reader.open(screen, `${page}.html`);
      const [board, button] = [reader.find(".board svg"), reader.find("button[title=Forward]")];
      let [plies, inView, comments] = [0, 0, 0];
      for (; button.ariaDisabled !== "true"; plies++) {
        reader.tap(button);
        const move = reader.find("[aria-current]");
        inView += Number([move, board, button].every((element) => reader.sees(element)));
        let next = move.nextSibling ? null : move.parentElement?.nextElementSibling;
        if (next?.matches("figure")) next = next.nextElementSibling;
        const comment = next?.firstChild;
        if (comment?.nodeType !== Node.TEXT_NODE) continue;
        const words = reader.window.document.createElement("span");
        comment.replaceWith(words);
        words.append(comment);
        const [first, ...rest] = words.getClientRects();
        const covered = reader.window.document.elementFromPoint(first.left + 2, first.top + 2) !== words;
        comments += Number(!covered && (rest.pop() ?? first).bottom <= reader.window.innerHeight);
      }
      reader.note(page, `${plies} plies`, `${inView} in view`, `${comments} with their comments`);
    }
  },

  async address(screen) {
    const reader = await Reader.open(screen, "two.html");
    const back = () => reader.after("popstate", reader.window, () => reader.window.history.back());
    reader.tap(reader.find("#game-1 .move", "b7-b5"));
    reader.tap(reader.find("#game-2 .move", "N12"));
    await reader.after("load", reader.frame, () => reader.window.location.reload());
    reader.note("reloaded", reader.status(1), reader.status(2));
    reader.tap(reader.find("#game-2 button[title=Forward]"));
    reader.tap(reader.find("#game-2 button[title=Forward]"));
    await back();
    reader.note("back", reader.status(1), reader.status(2));
    const address = reader.window.location.href;
    await back();
    reader.note("back again", reader.status(1), reader.status(2));
    const friend = await Reader.open(screen, address);
    friend.note("shared", friend.status(2), friend.sees(friend.find("#game-2 [aria-current]")));
  },

  async answers(screen) {
    const reader = await Reader.open(screen, "puzzles.html");
    const shown = () => reader.all(".game").filter((game) => game.checkVisibility()).map((game) => game.id);
    reader.press("ArrowRight");
    reader.note("Right at the top", reader.window.scrollY, reader.status(1), `[${shown()}]`);
    reader.window.scrollTo(0, 1e6);
    reader.press("ArrowRight");
    reader.note("at the end", `[${shown()}]`);
    const follow = (/** @type {string} */ link) =>
      reader.after("hashchange", reader.window, () => reader.tap(reader.find(link)));
    await follow("#puzzle-2 a");
    reader.note("asked for", `[${shown()}]`, reader.sees(reader.find("#game-2 .way-back")));
    await follow("#game-2 .way-back a");
    reader.note("way back", reader.sees(reader.find("#puzzle-2 svg")));
  },

  async tries(screen) {
    const reader = await Reader.open(screen, "puzzles.html");
    const svg = reader.find("#puzzle-1 svg");
    const start = shapes(svg);
    for (const cells of ["e4 e5", "e4 e4 e4 g6", "g6 f7 e8 OUT", "", "e4 g6", "g6 h7 h6", "g6 h7 g8 OUT"]) {
      if (cells) tapCells(reader, svg, cells);
      else reader.tap(reader.find("#puzzle-1 button"));
      await pause(1000);
      reader.note(cells || "again", reader.find("#puzzle-1 .verdict").textContent, shapes(svg) === start);
    }
    reader.note("solution open", reader.all("details[open]").length);
  },

  async stones(screen) {
    const reader = await Reader.open(screen, "numbered.html");
    const move = reader.all(".variation .move")[2];
    reader.tap(move);
    reader.note("number", move.textContent, reader.status());
    const pente = await Reader.open(screen, "two.html");
    for (const text of ["L11", "K9"]) {
      pente.tap(pente.find("#game-2 .move", text));
      pente.note(text, pente.find("#game-2 .captures").textContent);
    }
  },

  async second(screen) {
    const reader = await Reader.open(screen, "two.html");
    reader.tap(reader.find("#game-1 .move", "b7-b5"));
    reader.window.scrollBy(0, reader.find("#game-2").getBoundingClientRect().top - 60);
    const before = reader.window.scrollY;
    reader.press("ArrowRight");
    const jumped = Math.abs(reader.window.scrollY - before) > reader.window.innerHeight / 2;
    reader.note("Right", reader.status(1), reader.status(2), jumped);
  },

  async covered(screen) {
    const reader = await Reader.open(screen, "annotated.html");
    const move = reader.find(".move", "f2-f4");
    move.scrollIntoView();
    const panel = reader.find(".board").getBoundingClientRect();
    if (screen === "phone") reader.window.scrollBy(0, -panel.height - 2);
    const { left, top } = move.getBoundingClientRect();
    reader.tapAt(left + 5, top + 5);
    const buttons = reader.all(".board button");
    reader.note("tapped", reader.status(), reader.sees(move), reader.sees(reader.find(".board svg")));
    reader.note("buttons", buttons.length, buttons.every((button) => reader.sees(button)));
  },

  async article(screen) {
    const reader = await Reader.open(screen, "article.html");
    const board = reader.find(".floating .board svg");
    reader.note("board at first", board.checkVisibility());
    for (const text of ["b2*c3,c4,c5", "15... e8-d7"]) {
      const move = reader.find(".move", text);
      reader.tap(move);
      reader.note("tapped", reader.status(), reader.sees(move), reader.sees(board));
      if (text[0] === "b") reader.note("as its figure", shapes(board) === shapes(reader.find("#first svg")));
    }
    reader.press("ArrowRight");
    reader.note("Right", reader.status(), reader.sees(reader.find(".move[data-game][aria-current]")));
    reader.tap(reader.find(".floating .close"));
    reader.note("closed", board.checkVisibility());
  },

  async contrast(screen) {
    const reader = await Reader.open(screen, "game.html");
    const [move, other] = reader.all(".move");
    reader.tap(move);
    const ground = (/** @type {Element} */ element) => reader.window.getComputedStyle(element).backgroundColor;
    const differs = ![other, reader.find("body")].map(ground).includes(ground(move));
    reader.note("forced", reader.window.matchMedia("(forced-colors: active)").matches, differs);
  },
});
