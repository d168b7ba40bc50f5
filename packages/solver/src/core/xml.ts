// Reads XML as a stream of events, forgiving what people leave in it, for the kinds that have XML formats.
import sax from "sax";
import type { TextSource } from "./text.ts";

/** One thing found in an XML document. Lines count from 1, and names come without their namespace prefix. */
export type XmlEvent =
  | { type: "open"; name: string; attributes: Record<string, string>; line: number }
  /** An element's text may come in several pieces. Its spaces are kept. */
  | { type: "text"; text: string }
  | { type: "close"; name: string; line: number }
  /** The document is malformed here. Reading goes on unless this is the `last` event. */
  | { type: "fault"; message: string; line: number; last: boolean }
  /** The nesting is past the limit. Nothing follows. */
  | { type: "refused"; message: string };

/** Bounds the events that wait to be taken. */
const PIECE_LENGTH = 16 * 1024;
const DEFAULT_MAX_DEPTH = 64;
const MAX_FAULTS = 1000;
/** An unknown entity stays in the text as it was written, which is what its author meant. */
const HARMLESS_FAULT = /entity/i;
const BARE_AMPERSAND = /&(?!#?\w{1,32};)/g;
const UNFINISHED_ENTITY = /&#?\w{0,32}$/;

/** Unwinds the parser from inside one of its handlers. */
class Stop extends Error {}

function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

function parserInto(events: XmlEvent[], maxDepth: number): sax.SAXParser {
  // sax never opens a DTD and never defines an entity from one, so a document cannot load or multiply anything.
  const parser = sax.parser(true);
  let depth = 0;
  let faults = 0;
  parser.onopentag = (tag) => {
    const line = parser.line + 1;
    if (++depth > maxDepth) {
      events.push({
        type: "refused",
        message: `line ${line}: the XML nesting is past the limit of ${maxDepth} levels`,
      });
      throw new Stop();
    }
    events.push({ type: "open", name: localName(tag.name), attributes: (tag as sax.Tag).attributes, line });
  };
  parser.onclosetag = (name) => {
    depth--;
    events.push({ type: "close", name: localName(name), line: parser.line + 1 });
  };
  parser.ontext = (text) => events.push({ type: "text", text });
  parser.oncdata = parser.ontext;
  parser.onerror = (error) => {
    parser.resume();
    const [cause] = error.message.split("\n");
    if (HARMLESS_FAULT.test(cause)) return;
    const line = parser.line + 1;
    const last = ++faults === MAX_FAULTS || /^(Unclosed root|Unexpected end|Max buffer)/.test(cause);
    const message = `line ${line}: malformed XML (${cause.replace(/\.$/, "")})${last ? "; reading stops here" : ""}`;
    events.push({ type: "fault", message, line, last });
    if (last) throw new Stop();
  };
  return parser;
}

/** The text in small pieces. A bare `&` is escaped, since sax would swallow the quote or the `<` that ends its word. */
function* piecesOf(source: TextSource): Iterable<string> {
  let held = "";
  for (const chunk of source.chunks()) {
    for (let at = 0; at < chunk.length; at += PIECE_LENGTH) {
      const piece = held + chunk.slice(at, at + PIECE_LENGTH);
      held = UNFINISHED_ENTITY.exec(piece)?.[0] ?? "";
      yield piece.slice(0, piece.length - held.length).replace(BARE_AMPERSAND, "&amp;");
    }
  }
}

/** Whether a text opens as an XML document does. */
export function looksLikeXml(start: string): boolean {
  return /^\s*<(\?xml|!DOCTYPE|!--|[A-Za-z_][\w.:-]*[\s>/])/i.test(start);
}

/** Reads a document lazily. Never throws on bad input, and never loads a DTD or an external entity. */
export function* readXml(source: TextSource, maxDepth = DEFAULT_MAX_DEPTH): Iterable<XmlEvent> {
  const events: XmlEvent[] = [];
  const parser = parserInto(events, maxDepth);
  try {
    for (const piece of piecesOf(source)) {
      parser.write(piece);
      yield* events.splice(0);
    }
    parser.close();
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
  }
  yield* events;
}
