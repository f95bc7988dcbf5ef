// Holds the installed package to the native tools, which are on the PATH: node package.mjs ROOT
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import process from "node:process";
import { it } from "node:test";
import { gzipSync } from "node:zlib";
import { load } from "gounki";

const root = process.argv[2];
const gounki = await load();

/** Every file under a folder, if there is one. */
const filesIn = (folder) =>
  existsSync(folder)
    ? readdirSync(folder).flatMap((name) => {
        const path = join(folder, name);
        return statSync(path).isDirectory() ? filesIn(path) : [path];
      })
    : [];
const isRecord = (path) => /\.(gkr|sgf|txt|pgn|csv|gib|ngf|ugf)$/.test(path);
const samples = filesIn(join(root, "samples"));
const sample = (name) => readFileSync(join(root, "samples", name), "utf8");
const manyGames = [join(root, "../shared/conformance/games.gkr")].filter(existsSync);
const articles = samples.filter((name) => name.endsWith(".md"));
const records = [...samples.filter(isRecord), ...manyGames];

function native(tool, path, ...options) {
  const where = { cwd: dirname(path), encoding: "utf8", maxBuffer: 1 << 28 };
  return spawnSync(`gounki-${tool}`, [...options, basename(path)], where);
}

const nativeDiagnostics = (path) =>
  native("check", path, "--to", "json").stdout.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));

it("check gives the same diagnostics", () => {
  const typedByPeople = ["sheets", "faults"].flatMap((folder) => filesIn(join(root, "tests/data", folder)));
  let count = 0;
  for (const path of [...records, ...typedByPeople.filter(isRecord)]) {
    const found = gounki.check(readFileSync(path), { name: basename(path) });
    assert.deepEqual(found, nativeDiagnostics(path), path);
    count += found.length;
  }
  assert.ok(count > 10);
});

it("check reads an article with the files that it is given", () => {
  const files = Object.fromEntries(samples.map((path) => [path.slice(join(root, "samples/").length), readFileSync(path)]));
  for (const path of articles)
    assert.deepEqual(gounki.check(readFileSync(path, "utf8"), { name: basename(path), files }), nativeDiagnostics(path), path);
  assert.equal(gounki.check(sample("bulletin.md"), { name: "bulletin.md" })[0].code, "missing-file");
});

it("convert gives the same text in every format, and throws where the tool fails", () => {
  for (const path of [...records, ...articles])
    for (const { name: to } of gounki.formats().filter(({ writes }) => writes)) {
      const { stdout, status } = native("convert", path, "-q", "--to", to);
      const convert = () => gounki.convert(readFileSync(path, "utf8"), { to, name: basename(path) });
      if (status === 0) assert.equal(convert(), stdout, `${path} as ${to}`);
      else assert.throws(convert, { name: "GounkiError", ...(status === 1 && { output: stdout }) }, `${path} as ${to}`);
    }
});

it("diagram gives the same SVG", () => {
  const cases = [
    ["2003-beta-test.gkr", {}, []],
    ["annotated.gkr", { ply: "13w", theme: "print", flip: true }, ["--ply", "13w", "--theme", "print", "--flip"]],
    ["annotated.gkr", { ply: "12b/1/13w", arrow: ["a1a2", "Rb1b2"] }, ["--ply", "12b/1/13w", "--arrow", "a1a2,Rb1b2"]],
    ["go-9x9.sgf", { numbers: "1-20", firstNumber: 3 }, ["--numbers", "1-20", "--first-number", "3"]],
    ["pente.gkr", { ply: 0, coordinates: false, language: "fr" }, ["--ply", "0", "--no-coordinates", "--language", "fr"]],
  ];
  for (const [name, options, words] of cases)
    assert.equal(gounki.diagram(sample(name), options), native("diagram", join(root, "samples", name), "--to", "svg", ...words).stdout);
  assert.throws(() => gounki.diagram(sample("sheet-white.txt")), /there is nothing on d5/);
  assert.throws(() => gounki.diagram(sample("pente.gkr"), { ply: 99 }), { name: "GounkiError" });
  assert.throws(() => gounki.diagram(sample("pente.gkr"), { to: "png" }), /only gounki-diagram/);
});

it("the engine and the repair give the same results", () => {
  const game = join(root, "samples/2003-beta-test.gkr");
  assert.equal(gounki.review(sample("2003-beta-test.gkr"), { nodes: 2000 }), native("analyse", game, "--nodes", "2000").stdout);
  const repair = gounki.repair(sample("sheet-white.txt"));
  assert.equal(repair.text, native("repair", join(root, "samples/sheet-white.txt")).stdout);
  assert.deepEqual(repair.candidates[0].edits, [{ line: 7, column: 4, end_line: 7, end_column: 9, text: "f3-d5" }]);
});

it("bytes are decoded as a file would be", () => {
  const latin = Uint8Array.from("---\nwhite: Zo\xE9\n---\n*\n", (letter) => letter.charCodeAt(0));
  assert.equal(gounki.check(latin)[0].code, "encoding");
  assert.match(gounki.convert(latin, { encoding: "CP1252" }), /white: Zoé/);
  assert.match(gounki.convert(Uint8Array.from("(;CA[Shift_JIS]PB[\x88\xE4\x8E\x52];B[aa])", (c) => c.charCodeAt(0))), /black: 井山/);
  assert.match(gounki.convert("(;CA[Shift_JIS]PB[井山];B[aa])"), /black: 井山/);
  assert.equal(gounki.convert(gzipSync(sample("pente.gkr"))), gounki.convert(sample("pente.gkr")));
});

it("the options of one call have no effect on the next", () => {
  assert.match(gounki.convert("1. K10 *", { game: "pente" }), /game: pente/);
  assert.doesNotMatch(gounki.convert("1. b2-b3 *"), /pente/);
  for (const game of ["chess", "chess"]) assert.throws(() => gounki.check("1. b2-b3 *", { game }), /there is no game 'chess'/);
  assert.deepEqual(gounki.check("1. b2-b3 *"), []);
});

it("a game lists, plays and takes back moves", () => {
  const game = gounki.game(sample("annotated.gkr"));
  assert.deepEqual([game.winner, game.moves(), game.history().length], ["white", [], 31]);
  assert.equal(game.undo(), "e6*d7,c8,OUT");
  assert.equal(game.undo(), "e8xe7");
  assert.deepEqual([game.winner, game.turn, game.history().length], [null, "black", 29]);
  assert.throws(() => game.play("a1-a2"), { name: "GounkiError" });
  assert.throws(() => game.play("e8xe7 a1-a2"), /exactly one move/);
  assert.equal(game.play("E8E7"), "e8xe7");
  assert.match(`${game}`, /e8xe7 \*\n+$/);

  const go = gounki.newGame({ game: "go", size: 5 });
  assert.equal(go.undo(), null);
  assert.equal(go.moves().length, 26);
  for (const move of ["A2", "A1", "B1"]) go.play(move);
  assert.equal(go.position, "5/5/5/b4/1b3 w 2");
  assert.throws(() => go.play("A1"), /libert/);
});

it("an edit keeps all that it does not change", () => {
  const text = "---\nwhite: A # the host\n---\n1. b2-b3 {Calm. [%clk 1:00] [%cal Ga1a2]} 0-1\n";
  const edited = (node, change) => gounki.edit(text, node, change).text;
  assert.match(edited(1, { comment: "Bold } move" }), /# the host\n---\n1\. b2-b3 \{\[%clk 1:00\] \[%cal Ga1a2\] Bold \\\} move\} 0-1/);
  assert.match(edited(1, { commands: { cal: "", csl: "Rb3" } }), /\{Calm\. \[%clk 1:00\] \[%csl Rb3\]\} 0-1/);
  assert.match(edited(1, { glyphs: ["!?", "$14"] }), /b2-b3!\? \$14 \{Calm/);
  assert.deepEqual(gounki.edit(text, 0, { play: "b2b3" }), { text, node: 1 });
  assert.throws(() => gounki.edit("1. b2-b3 b2-b3 a7-a6", 0, { play: "a1-a2" }), { name: "GounkiError" });
});

it("split gives each game of a table a text of its own, even a wrong one", () => {
  const table = gounki.convert(sample("2003-beta-test.gkr") + sample("2003-beta-test.gkr"), { to: "csv" });
  const [wrong, right] = gounki.split(table.replace("f3-d5", "f3-h5"));
  assert.deepEqual([wrong.errors, wrong.black, right.errors], [1, "Malavasi, Christophe", 0]);
  assert.deepEqual(gounki.check(right.text), []);
  assert.equal(gounki.repair(wrong.text).candidates[0].summary, "7. f3-h5 should be f3-d5");
});
