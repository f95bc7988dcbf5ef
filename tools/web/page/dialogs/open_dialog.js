// Opens a file, a pasted text or a sample.
import annotated from "../../../../samples/annotated.gkr";
import go from "../../../../samples/go-9x9.sgf";
import pente from "../../../../samples/pente.gkr";
import sheet from "../../../../samples/sheet-white.txt";
import tournament from "../../../../samples/tournament.gkr";
import { button, field, make } from "../dom.js";
import { openFiles, openText } from "../opening.js";
import { TEXT_LAYOUT } from "../state/workbench.js";
import { say } from "../words/say.js";
import { Dialog } from "./dialog.js";

/** @import { Workbench } from "../state/workbench.js" */

const SAMPLES = { sampleGounki: annotated, sampleSheet: sheet, sampleTournament: tournament, sampleGo: go, samplePente: pente };

/**
 * @param {Workbench} bench
 * @param {keyof typeof SAMPLES} name
 */
export function openSample(bench, name = "sampleGounki") {
  openText(bench, name === "sampleSheet" ? sheet : bench.library.convert(SAMPLES[name], TEXT_LAYOUT), say(name));
}

/** @param {Workbench} bench */
export function showOpen(bench) {
  const dialog = new Dialog("open-dialog", say("openTitle"));
  const chooser = make("input", { type: "file", multiple: true, hidden: true });
  chooser.onchange = dialog.closeAnd(() => openFiles(bench, [...(chooser.files ?? [])]));
  const pasted = make("textarea", { rows: 6, className: "code", spellcheck: false, placeholder: "1. c1-b1+ a8-b7+ 2. b1-b2+ …" });
  const openPasted = () => (openText(bench, pasted.value) ? dialog.close() : dialog.tell(say("noGameInText"), true));
  const names = /** @type {(keyof typeof SAMPLES)[]} */ (Object.keys(SAMPLES));
  const samples = names.map((name) => button(say(name), dialog.closeAnd(() => openSample(bench, name))));
  dialog.show(
    [
      make("div", { className: "row" }, button(say("chooseFile"), () => chooser.click()), make("span", { className: "quiet" }, say("orDrop")), chooser),
      field(say("pasteHere"), pasted),
      make("h3", {}, say("samples")),
      make("div", { className: "row" }, ...samples),
    ],
    [button(say("openPasted"), openPasted, "primary")],
  );
}
