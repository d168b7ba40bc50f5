// Reads SLC, the XML format for collections of levels.
import { looksLikeXml, type Reading, type ReadSettings, readXml, type TextSource } from "@solveyard/solver";
import type { Level } from "../level.ts";
import { readBoard } from "./build.ts";
import { faultAt, MAX_SIDE, type Row } from "./rows.ts";
import { SlcCredits } from "./slc-credits.ts";
import { type Symbols, translate } from "./symbols.ts";

/** Far past what the widest board takes, so a row that is cut here is still reported as too wide. */
const MAX_ROW_LENGTH = 64 * 1024;

interface OpenLevel {
  title: string | null;
  line: number;
  rows: Row[];
  fault: string | null;
}

export function isSlc(start: string): boolean {
  return looksLikeXml(start) && /<(\w+:)?(SokobanLevels|LevelCollection|L)[\s>]/.test(start);
}

function finish({ title, line, rows, fault }: OpenLevel, symbols?: Symbols, withText = false): Reading<Level> {
  const notation = "slc";
  if (fault !== null) return { type: "invalid", title, line, notation, message: fault };
  if (rows.length === 0)
    return { type: "invalid", title, line, notation, ...faultAt(line, "the level has no <L> rows") };
  const written = rows.map((row) => ({ ...row, text: row.text.trimEnd() }));
  const standard = symbols ? written.map((row) => ({ ...row, ...translate(row.text, symbols) })) : written;
  const reading = { ...readBoard(standard, title), line, notation };
  return withText ? { ...reading, text: written.map((row) => row.text).join("\n") } : reading;
}

/** Reads SLC. Malformed XML costs only the level that it is in, unless the parser cannot go on. */
export function* readSlc(
  source: TextSource,
  maxXmlDepth: number | undefined,
  symbols: Symbols | undefined,
  { withText, withPassage }: ReadSettings,
): Iterable<Reading<Level>> {
  let level = null as OpenLevel | null;
  let row: Row | null = null;
  const credits = withPassage ? new SlcCredits() : null;
  for (const event of readXml(source, maxXmlDepth)) {
    if (event.type === "refused") {
      yield event;
    } else if (event.type === "fault") {
      if (level) level.fault ??= event.message;
      if (event.last) yield finish(level ?? { title: null, line: event.line, rows: [], fault: event.message });
    } else if (event.type === "text") {
      if (row && row.text.length <= MAX_ROW_LENGTH) row.text += event.text;
    } else if (event.name === "Level") {
      if (level) yield { ...finish(level, symbols, withText), ...(credits && { credits: credits.ofLevel() }) };
      const title = event.type === "open" ? event.attributes.Id?.trim() || null : null;
      level = event.type === "open" ? { title, line: event.line, rows: [], fault: null } : null;
    } else if (event.name === "L") {
      row = event.type === "open" ? { text: "", line: event.line } : null;
      // One row past the limit is enough to report it.
      if (row && level && level.rows.length <= MAX_SIDE) level.rows.push(row);
    }
    credits?.add(event);
  }
}
