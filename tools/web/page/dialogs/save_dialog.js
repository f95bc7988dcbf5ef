// Saves or copies the record in any format, and says what that format would lose.
import { attempt } from "../attempt.js";
import { button, field, fill, make, menu } from "../dom.js";
import { messageOf } from "../notice.js";
import { lossInWords, say } from "../words/say.js";
import { Dialog, fileStem } from "./dialog.js";

/** @import { Diagnostic } from "gounki" */
/** @import { Workbench } from "../state/workbench.js" */

/** The choice that saves the text unchanged, even if it has errors. */
const AS_TYPED = "as-typed";
const PREVIEW_LENGTH = 20_000;

/** @type {Record<string, [label: string, ending: string] | undefined>} */
const FORMATS = {
  gkr: ["Gounki (.gkr)", "gkr"],
  pgn: ["PGN", "pgn"],
  sgf: ["SGF", "sgf"],
  boardspace: ["Boardspace", "sgf"],
  json: ["JSON", "json"],
  csv: ["CSV", "csv"],
  markdown: ["Markdown", "md"],
  wiki: ["MediaWiki", "wiki"],
  latex: ["LaTeX", "tex"],
  sensei: ["Sensei’s Library", "txt"],
};

/**
 * Writes games as one file.
 * @param {Workbench} bench
 * @param {string[]} texts
 * @param {string} to
 */
function write({ library }, texts, to) {
  /** @type {Set<string>} */
  const losses = new Set();
  const onDiagnostic = (/** @type {Diagnostic} */ { code, severity, message }) => {
    if (code === "lossy" || code === "unplayable") losses.add(lossInWords(message));
    else if (severity === "error") losses.add(say("wrongPartAsComment"));
  };
  // The games may be in different formats, and only gkr holds all that each of them has.
  const convert = (/** @type {string} */ text, format = "gkr") => library.convert(text, { to: format, keepValidPart: true, onDiagnostic });
  const text = convert(texts.length === 1 ? texts[0] : texts.map((game) => convert(game)).join(""), to);
  return { text, losses: [...losses] };
}

/**
 * The formats that can hold a game of this kind.
 * @param {Workbench} bench
 */
function suitableFormats({ library, outline }) {
  const empty = `${library.newGame({ game: outline.game })}`;
  return library.formats().filter(({ name, writes }) => writes && attempt(() => library.convert(empty, { to: name })) !== undefined);
}

/** @param {Workbench} bench */
export function showSave(bench) {
  const { saved, outline } = bench;
  const dialog = new Dialog("save-dialog", say("saveTitle"));
  const place = saved.placeInFile(bench.id);
  const scope = menu([["one", say("thisGame")], ["all", say("allGames", { count: place?.file.games.length ?? 1 })]]);
  const choices = suitableFormats(bench).map(({ name }) => /** @type {[string, string]} */ ([name, FORMATS[name]?.[0] ?? name]));
  const format = menu([...choices, [AS_TYPED, say("asTyped")]], !bench.isSound ? AS_TYPED : outline.game === "go" ? "sgf" : "gkr");
  const verdict = make("ul", { id: "losses", ariaLive: "polite" });
  const preview = make("textarea", { rows: 10, readOnly: true, wrap: "off", className: "code", ariaLabel: say("preview") });
  let text = "";

  const fileName = () => {
    const stem = place && scope.value === "all" ? fileStem({ title: place.file.name.replace(/\.\w+$/, "") }) : fileStem(outline.header);
    return `${stem}.${FORMATS[format.value === AS_TYPED ? (outline.format ?? "") : format.value]?.[1] ?? "txt"}`;
  };
  // Spreadsheets take a file as UTF-8 only if it starts with a byte order mark.
  const save = button(say("saveFile"), () => dialog.download(fileName(), new Blob([format.value === "csv" ? "\uFEFF" : "", text])), "primary");
  const copy = button(say("copy"), () => dialog.copy(text));

  const show = () => {
    const all = scope.value === "all" && place?.file.games.map((game, i) => saved.game(`${place.fileId}/${i}`)?.text ?? game.text);
    try {
      const written = format.value === AS_TYPED ? { text: (all || [bench.text]).join("\n"), losses: [] } : write(bench, all || [bench.source], format.value);
      text = written.text;
      const items = written.losses.slice(0, 10).map((loss) => make("li", { className: "warning" }, loss));
      fill(verdict, ...items, !items.length && make("li", {}, say("losesNothing")));
    } catch (error) {
      text = "";
      fill(verdict, make("li", { className: "error" }, say("failed", { cause: messageOf(error) })));
    }
    preview.value = text.length > PREVIEW_LENGTH ? `${text.slice(0, PREVIEW_LENGTH)}…` : text;
    save.disabled = copy.disabled = !text;
    dialog.tell("");
  };
  format.name = "format";
  format.onchange = scope.onchange = show;
  show();
  dialog.show([make("div", { className: "fields" }, field(say("format"), format), place && field(say("whichGames"), scope)), verdict, preview], [copy, save]);
}
