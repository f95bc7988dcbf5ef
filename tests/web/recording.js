// Recording a game on the board and in the text, and opening records that others wrote.
"use strict";
const assert = require("node:assert/strict");
const { after, describe } = require("node:test");
const { gzipSync } = require("node:zlib");
const { closeBrowser, native, sample, visit } = require("./user.js");

const latin1 = (text) => Buffer.from(text, "latin1");
const oneLine = (text) => text.trim().replace(/\s+/g, " ");

describe("recording and opening", () => {
  after(closeBrowser);

  visit("a game is recorded, annotated and finished on the board", "phone desktop", async (user) => {
    const moves = async () => oneLine(await user.record());
    await user.middle("#welcome-sample");
    await user.play("b2");
    assert.deepEqual((await user.all(".move-entry .target", "ariaLabel")).sort(), ["Move to a2", "Move to b3", "Move to c2"]);
    await user.play("b3");
    await user.drag(await user.cell("a8"), await user.cell("b7"));
    await user.play("b1 c2 b7 c6");
    await user.play("c6");
    assert.equal(await moves(), "1. b2-b3 a8-b7+ 2. b1-c2+ b7-c6");

    await user.tap("#back");
    await user.play("b7 c6 d5");
    assert.equal(await moves(), "1. b2-b3 a8-b7+ 2. b1-c2+ b7-c6 (2... b7*c6,d5)");
    await user.tap(["#glyphs button", "!?"]);
    await user.select("#assessment", "$15");
    await user.tap("#comment");
    await user.page.keyboard.type("Sharp } play");
    await user.tap("#promote");
    const promoted = "1. b2-b3 a8-b7+ 2. b1-c2+ b7*c6,d5!? $15 {Sharp \\} play}";
    assert.equal(await moves(), `${promoted} (2... b7-c6)`);
    await user.tap([".variation button", "b7-c6"], "#remove");
    assert.equal(await moves(), promoted);
    await user.tap("#undo", "#undo", "#redo");
    assert.equal(await moves(), `${promoted} (2... b7-c6)`);

    await user.tap("#players");
    await user.type("[name=white]", "Zoé: <b>A</b>");
    await user.select("[name=result]", "0-1");
    await user.assertFits();
    await user.choose("Done");
    assert.match(await user.words("#players"), /^Zoé: <b>A<\/b>0-1Black/);
    assert.equal(native("check", await user.record(), "-q"), "");
    await user.assertFits();
  });

  visit("moves that come faster than the frames are all drawn and saved", "phone", async (user) => {
    const points = await Promise.all(["b2", "b3", "g7", "g6"].map((cell) => user.cell(cell)));
    await user.page.evaluate(() => void (window.requestAnimationFrame = () => 0));
    for (const point of points) await user.tapAt(point);
    await user.until(["#board[aria-busy] > svg", "Last played: 1... g7-g6"]);
    await user.reload();
    assert.deepEqual([await user.record(), await user.currentMove()], ["1. b2-b3 g7-g6\n", "1... g7-g6"]);
  });

  visit("the move that has just been played is in sight in the list", "phone sideways", async (user) => {
    for (const rounds of [2, 10]) {
      await user.paste(`b2-b3 g7-g6 ${"b3-c3 g6-f6 c3-b3 f6-g6 ".repeat(rounds)}`);
      await user.tap("#last");
      await user.play("b3 c3");
      const below = await user.on(`#move-list [data-node="${4 * rounds + 3}"][aria-current]`, async (move) => {
        await new Promise(requestAnimationFrame);
        return move.getBoundingClientRect().bottom - innerHeight;
      });
      assert.ok(below <= 1, `after ${rounds} rounds, it ends ${below} pixels below the screen`);
    }
  });

  visit("a position is set up, and a win there sets the result", "phone desktop", async (user) => {
    await user.tap("#new");
    await user.choose("Set up");
    await user.play("d4", "dialog");
    await user.choose("Start from here");
    assert.match(await user.words(".dialog-status"), /No game can start .*squares/);
    await user.choose("Clear");
    await user.tap(".palette [value=SC]");
    await user.play("c8", "dialog");
    await user.tap('.palette [aria-label="Black, square"]');
    await user.play("h5 a3 a3", "dialog");
    await user.assertFits();
    await user.choose("Start from here");
    assert.match(await user.record(), /position: 2\(SC\)5\/8\/8\/7s\/8\/8\/8\/8 w/);
    await user.play("c8 exit");
    assert.match(await user.words("#status"), /c8-OUT White wins/);
    assert.match(await user.record(), /1-0\n$/);

    await user.tap("#players");
    await user.select("[name=result]", "0-1");
    await user.choose("Done");
    assert.match(await user.words(".dialog-status"), /White/);
    await user.press("Escape");
    await user.tap("#remove");
    assert.doesNotMatch(await user.record(), /1-0/);
  });

  visit("Go and Pente are recorded with their own rules", "phone desktop", async (user) => {
    await user.tap("#new");
    await user.select("dialog select", "go");
    await user.page.fill("[name=size]", "9");
    await user.choose("Start");
    await user.play("A2 A1 B1");
    assert.match(await user.words(".player.black"), /\+1$/);
    assert.deepEqual(await user.all('.move-entry [data-cell="A1"]'), [], "suicide is not offered");
    await user.tap(["#entry-buttons button", "Pass"]);
    assert.equal(native("convert", await user.record(), "--to", "sgf").match(/;[BW]\[\w*\]/g).join(""), ";B[ah];W[ai];B[bi];W[]");

    await user.tap("#open");
    await user.choose("Pente");
    await user.tap("#last");
    assert.match(await user.words("#status"), /O9 White wins/);
    await user.assertFits();
  });

  visit("a tap on a stone does not put one on the point beside it", "phone", async (user) => {
    await user.paste("---\ngame: go\n---\n1. D4\n");
    await user.tap("#last");
    const point = await user.middle('.move-entry [data-cell="K10"]');
    await user.tapAt(point);
    await user.until(["#move-list", "K10"]);
    await user.tapAt(point);
    await user.play("Q16");
    assert.match(oneLine(await user.record()), /1\. D4 K10 2\. Q16$/);
  });

  visit("the text and the board follow each other", "phone desktop", async (user) => {
    await user.play("b2 b3");
    await user.showTab("text");
    await user.tap("#text");
    await user.press("Control+End");
    await user.page.keyboard.type("g7g6 b3-b9");
    await user.until(["#problems", "Error in line 2"]);
    assert.equal(await user.words("#text-marks .error"), "b3-b9");
    await user.press("Backspace 4");
    assert.equal(await user.currentMove(), "2. b3-b4");
    assert.deepEqual(await user.all("#problems", "hidden"), [true]);
    await user.press("Control+Home End");
    assert.equal(await user.currentMove(), "1. b2-b3");
    await user.tap("#forward");
    await user.until(["#text-marks .current", "g7g6"]);

    await user.tap("#text");
    await user.press("Control+a");
    await user.page.keyboard.type("1. a2-b3");
    await user.tap("#games");
    assert.equal((await user.all("#games-dialog li")).length, 2, "typing over a whole game keeps that game");
  });

  visit("everything works by keyboard, and has a name for a screen reader", "desktop", async (user) => {
    await user.page.focus("#players");
    await user.press("Tab Enter");
    assert.match(await user.page.evaluate(() => document.activeElement.ariaLabel), /^Move to /);
    await user.press("Enter");
    assert.match(await user.words("#status"), /^1\. a2-b3 Black to move/);
    assert.match(await user.board(), /b3/);
    await user.press("Control+z");
    assert.equal(await user.record(), "");

    await user.tap("#welcome-sample");
    await user.press("ArrowRight ArrowRight ArrowRight ArrowRight ArrowRight ArrowDown");
    assert.equal(await user.currentMove(), "3. b2-b4");
    await user.press("ArrowUp End ArrowLeft");
    assert.equal(await user.currentMove(), "15... e8xe7");
    await user.play("e6 d7");
    await user.press("Home");
    assert.equal(await user.words("#status"), "White to move.");
    await user.page.mouse.wheel(0, 100);
    await user.until(["#status", "1. c1-b1+"]);

    const session = await user.page.context().newCDPSession(user.page);
    for (const opener of ["#flip", "#new", "#open", "#games", "#save", "#diagram", "#share", "#players", "#play"]) {
      await user.tap(opener);
      if (opener !== "#flip") await user.until("dialog");
      const { nodes } = await session.send("Accessibility.getFullAXTree");
      const controls = nodes.filter(({ role, ignored }) => !ignored && /^(button|textbox|combobox|checkbox|image|dialog)$/.test(role?.value));
      assert.ok(controls.length > 1);
      assert.deepEqual(controls.filter(({ name }) => !name.value).map(({ role }) => role.value), [], opener);
      await user.press("Escape");
    }
  });

  visit("a pasted sheet shows its error and is repaired", "phone desktop", async (user) => {
    const sheet = sample("sheet-white.txt");
    await user.paste(sheet.replaceAll("\n", "\r\n"));
    await user.until(".repair");
    assert.match(await user.words("#problems li"), /^Error in line 9: There is nothing on d5/);
    await user.tap("#players");
    assert.match(await user.words("#notice"), /Correct the text first/);
    await user.tap("#problems li button");
    assert.equal(await user.on("#text", (field) => field.value.slice(field.selectionStart, field.selectionEnd)), "d5-e5");
    await user.tap([".repair", "7. f3-h5 should be f3-d5"]);
    assert.equal(await user.record(), sheet.replace("f3-h5", "f3-d5"));

    const unreadable = "1. c1-b1+ a8-b7+ {😀} 2. ??? b8-b7+ *\n";
    await user.tap("#open");
    await user.type("dialog textarea", unreadable);
    await user.choose("Open the text");
    await user.until(["#repair-offer", "not certain"]);
    const [, second] = await user.all(".repair");
    await user.tap([".repair", second]);
    assert.equal(await user.record(), unreadable.replace("???", /be (.*)\.$/.exec(second)[1]));
    await user.tap("#undo");
    await user.play("h2 h3");
    assert.equal(await user.record(), unreadable.replace("???", "h2-h3"));
  });

  visit("a warning has its fix, and a text that is not one game is kept as it is", "desktop", async (user) => {
    await user.paste("1. b2xb3 g7-g6 1-0\n");
    await user.tap([".fix", "b2-b3"]);
    assert.equal(await user.record(), "1. b2-b3 g7-g6 1-0\n");
    await user.tap("#text");
    await user.press("Control+End");
    await user.page.keyboard.insertText("1. a2-b3");
    await user.until(["#problems", "more than one game"]);
    await user.tap("#players");
    assert.match(await user.words("#notice"), /Correct the text first/);
    await user.tap(["#problems button", "List the games"]);
    await user.until(["#file-dialog", "2 games"]);
    await user.press("Escape");

    const savedMail = "From: a@example.org\nSubject: Game\nMIME-Version: 1.0\nContent-Type: text/plain\nContent-Transfer-Encoding: base64\n\nMS4gYjItYjM=\n";
    await user.tap("#text");
    await user.press("Control+a");
    await user.paste(savedMail);
    await user.until(["#problems", "No game was found"]);
    await user.reload();
    await user.tap("#games");
    assert.equal((await user.all("#games-dialog bdi"))[0], "Text with no game");
  });

  visit("a move that is missing from a table is put in", "desktop", async (user) => {
    const rows = sample("sheet-white.txt").replace("f3-h5 a7-b7", "f3-d5").split("\n").slice(0, 16);
    const moves = rows.flatMap((row) => row.split(" ").slice(1));
    await user.paste(`No\tWhite\tBlack\n${rows.map((_, i) => `${i + 1}\t${moves[2 * i] ?? ""}\t${moves[2 * i + 1] ?? ""}\n`).join("")}`);
    await user.until([".repair", "a7-b7 is missing"]);
    await user.tap(".repair");
    await user.until(["#notice", "repaired"]);
    assert.equal(native("replay", await user.record(), "--to", "position"), native("replay", sample("2003-beta-test.gkr"), "--to", "position"));
  });

  visit("files are opened whatever their format and encoding", "phone desktop", async (user) => {
    await user.openFile("club.txt", latin1("White: Zo\xE9\nBlack: Fran\xE7ois\n\n1. b2-b3 *\n"));
    await user.until("#encoding-dialog");
    assert.match(await user.words("[value=windows-1251]"), /Zoй/);
    await user.assertFits();
    await user.choose("François");
    await user.until(["#players", "Zoé"]);

    await user.openFile("named.sgf", latin1("(;CA[Shift_JIS]SZ[9]PB[\x88\xE4\x8E\x52];B[ee])"));
    await user.until(["#players", "井山"]);
    await user.openFile("wide.txt", Buffer.from("\uFEFF[White \"Łukasz\"]\r\n1. b2-b3 *", "utf16le"));
    await user.until(["#players", "Łukasz"]);
    await user.openFile("photo.png", latin1("\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0"));
    await user.until(["#notice", "No game was found in photo.png"]);

    const table = native("convert", sample("tournament.gkr"), "-q", "--to", "csv");
    await user.page.evaluate((bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "open.csv.gz"));
      document.querySelector("#board").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, [...gzipSync(table)]);
    await user.until(["#file-dialog", "15 games"]);
    await user.type("dialog [type=search]", "jade INDIGO");
    await user.choose("3. Bot Indigo – Bot Jade");
    await user.tap("#next-game", "#forward", ["#glyphs button", "!!"]);
    await user.reload();
    assert.equal(await user.words("#file-list"), "Game 4 of 15 in open.csv.gz");
    await user.tap("#save");
    await user.page.selectOption("dialog select >> nth=1", "all");
    const saved = (await user.download("Save a file")).bytes.toString();
    assert.equal(native("convert", saved, "-q", "--to", "csv").replace(",!!,", ",,"), table);
    assert.equal(saved.split("!!").length, 2);
  });

  visit("the page speaks French, and is dark where the system is", "phone sideways", async (user) => {
    assert.equal(await user.words("#welcome-sample"), "Ouvrir une partie d’exemple");
    assert.equal(await user.on("body", (body) => getComputedStyle(body).backgroundColor), "rgb(23, 22, 20)");
    await user.paste(sample("sheet-white.txt"));
    await user.until([".repair", "7. f3-h5 devrait être f3-d5."]);
    assert.match(await user.words("#problems li"), /La case de départ de ce coup est vide/);
    await user.assertFits();
    await user.tap("#language");
    await user.reload();
    assert.match(await user.words("#problems li"), /^Error in line 9/);
  }, { locale: "fr-BE", colorScheme: "dark" });
});
