// A modal dialog that is made when it is needed, and the ways to hand its result to the user.
import { fill, make } from "../dom.js";
import { icon } from "../icons.js";
import { say } from "../words/say.js";

/** @import { Child } from "../dom.js" */

export class Dialog {
  #body = make("form", { className: "dialog-body" });
  #status = make("p", { className: "dialog-status", role: "status" });
  #footer = make("footer");

  /**
   * @param {string} id
   * @param {string} title
   */
  constructor(id, title) {
    const close = make("button", { type: "button", className: "close", ariaLabel: say("close"), onclick: () => this.close() }, icon("close"));
    const heading = make("div", { className: "dialog-heading" }, make("h2", {}, title), close);
    this.element = make("dialog", { id, ariaLabel: title }, heading, this.#body, this.#status, this.#footer);
    this.element.addEventListener("close", () => this.element.remove());
    this.#body.onsubmit = (event) => event.preventDefault();
    // Enter in a field does what the main button does.
    this.#body.onkeydown = (event) => {
      const main = this.#footer.querySelector(".primary");
      if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement) || !(main instanceof HTMLElement)) return;
      event.preventDefault();
      main.click();
    };
  }

  /**
   * @param {Child[]} contents
   * @param {Child[]} buttons
   */
  show(contents, buttons = []) {
    fill(this.#body, ...contents);
    fill(this.#footer, ...buttons);
    if (!this.element.open) document.body.appendChild(this.element).showModal();
  }

  close() {
    this.element.close();
    this.element.remove();
  }

  /** @param {() => void} action What the function that is given back does, once it has closed the dialog. */
  closeAnd(action) {
    return () => {
      this.close();
      action();
    };
  }

  /** @param {string} text A message about the last thing that was done, or none. */
  tell(text, isError = false) {
    this.#status.textContent = text;
    this.#status.classList.toggle("error", isError);
  }

  /**
   * @param {string} name
   * @param {Blob} contents
   */
  download(name, contents) {
    const address = URL.createObjectURL(contents);
    make("a", { href: address, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(address), 60_000);
    this.tell(say("savedAs", { name }));
  }

  /** @param {string | Promise<Blob>} contents A text, or a PNG picture. */
  async copy(contents) {
    try {
      if (typeof contents === "string") await navigator.clipboard.writeText(contents);
      else await navigator.clipboard.write([new ClipboardItem({ "image/png": contents })]);
      this.tell(say("copied"));
    } catch {
      this.tell(say("cannotCopy"), true);
    }
  }
}

/**
 * A name for a file of this game, without its ending.
 * @param {Record<string, string>} header
 */
export function fileStem({ title, date, white, black }) {
  const words = (title ? [title] : [date, white, black]).join(" ").match(/[\p{L}\p{M}\p{N}]+/gu);
  return words?.join("-").slice(0, 80) ?? say("defaultFileName");
}
