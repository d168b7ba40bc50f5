// Collects what an SLC file says of its collection and of each level: every element and attribute but the boards' own.
import type { Credits, Note, XmlEvent } from "@solveyard/solver";

const NO_CREDIT = /^(L|Id|(Max)?(Width|Height)|xmlns.*|xsi:.*)$/;
/** Other names are written after this one, since a reader might take them for rules, moves or a board. */
const OTHER = "Note";
const KNOWN = /^(author|collection|comment|copyright|date|description|e-?mail|licen[cs]e|note|url|website)$/i;
const MAX_NOTES = 100;
const MAX_NOTE_LENGTH = 64 * 1024;

export class SlcCredits {
  /** From outside any collection, from the open collection, and from the open level. */
  private readonly scopes: Note[][] = [[]];
  private text = "";

  add(event: XmlEvent): void {
    if (event.type === "text" && this.text.length < MAX_NOTE_LENGTH) this.text += event.text;
    if (event.type !== "open" && event.type !== "close") return;
    const depth = ["LevelCollection", "Level"].indexOf(event.name) + 1;
    if (event.type === "close") this.keep(event.name, this.text);
    this.text = "";
    if (depth > 0) this.scopes.splice(depth);
    if (event.type === "close") return;
    while (this.scopes.length <= depth) this.scopes.push([]);
    for (const [name, value] of Object.entries(event.attributes)) this.keep(name, value);
  }

  /** A level with no copyright of its own has that of its collection, of which a file may have several. */
  ofLevel(): Credits {
    const [file, collection = [], level = []] = this.scopes;
    const inherited = collection.filter(({ name }) => !level.some((own) => own.name === name));
    return { header: [...file, ...collection], notes: [...level, ...inherited] };
  }

  private keep(key: string, text: string): void {
    const notes = this.scopes[this.scopes.length - 1];
    if (NO_CREDIT.test(key) || text.trim() === "" || notes.length === MAX_NOTES) return;
    const name = key === "Title" && this.scopes.length < 3 ? "Collection" : key;
    notes.push(KNOWN.test(name) ? { name, text } : { name: OTHER, text: `${name}: ${text.trim()}` });
  }
}
