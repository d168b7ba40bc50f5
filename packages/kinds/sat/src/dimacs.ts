// Reads DIMACS CNF as solvers, generators and people write it, and tells it from other text.
import { Fit, linesOf, type Reading, type TextSource } from "@solveyard/solver";
import { DIGIT_ZERO, MINUS, SPACE } from "./decimal.ts";
import { type Formula, MAX_CLAUSES, MAX_LITERALS, MAX_VARIABLES } from "./formula.ts";
import { neighbourWith } from "./neighbours.ts";

export const NOTATION = "dimacs";

const HEADER = /^p\s+cnf\s+(\d+)\s+(\d+)(?:\s+0)?(?:\s+c.*)?$/i;
/** Related formats are detected too, so that the reader can say what is wrong with them. */
const ANY_HEADER = /^[ \t]*p[ \t]+(?:cnf|wcnf|inccnf|sat)\b/im;
const COMMENT = /^\s*c/i;
const TAB = 0x09;
const PLUS = 0x2b;
/** Word processors turn a hyphen into one of these. */
const MINUS_SIGN = 0x2212;
const EN_DASH = 0x2013;
const QUOTED_LENGTH = 40;

export function quote(text: string): string {
  return JSON.stringify(text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text);
}

function isBlank(code: number): boolean {
  return code === SPACE || code === TAB;
}

interface ReadSettings {
  /** Whether the end of a line closes a clause, as a 0 does. */
  linesEndClauses: boolean;
  /** Whether the limits on clauses and literals apply. */
  limited: boolean;
}

/** Takes a file line by line. Its storage grows with what it has read, never with what the header declares. */
class DimacsReader {
  /** Why the file is invalid; nothing is read after it. */
  private fault: string | null = null;
  private line = 0;
  private firstLine = 0;
  private header: { line: number; variables: number; clauses: number } | null = null;
  private literals = new Int32Array(1024);
  private length = 0;
  private clauseCount = 0;
  private highest = 0;
  private highestLine = 0;
  private emptyClauseLine = 0;
  private trailerLine = 0;
  private ignoredLine = 0;
  private hasZero = false;
  /** Where the last clause ends with no 0, in a file that closes others with one. */
  private unclosedLine = 0;
  /** The line of the latest literal. */
  private literalLine = 0;
  /** A break is a line end between two literals with no 0 between them. These are their number and the first's line. */
  private breaks = 0;
  private breakLine = 0;

  constructor(private readonly settings: ReadSettings) {}

  readAll(source: TextSource): this {
    for (const line of linesOf(source)) {
      this.read(line);
      if (this.fault === null) continue;
      const neighbour = neighbourWith(line);
      if (neighbour) this.fault += `; the line is of ${neighbour}, a format that is not read`;
      return this;
    }
    if (this.inClause) {
      if (this.hasZero) this.unclosedLine = this.literalLine;
      this.append(0);
    }
    return this;
  }

  /** Whether the header's count of clauses is right only if every break ends a clause. */
  get countsLines(): boolean {
    return this.fault === null && this.breaks > 0 && this.header?.clauses === this.clauseCount + this.breaks;
  }

  private read(raw: string): void {
    this.line++;
    const text = raw.trim();
    if (text === "" || text[0] === "c" || text[0] === "C") return;
    if (text[0] === "%") {
      // Above the formula, the sign can only be a comment.
      if (this.firstLine > 0) this.trailerLine ||= this.line;
    } else if (text[0] === "p" || text[0] === "P") {
      this.readHeader(text);
    } else if (this.trailerLine === 0) {
      this.readLiterals(text);
    } else if (text !== "0") {
      this.ignoredLine ||= this.line;
    }
  }

  /** Null if the file has only comments. */
  finish(): Exclude<Reading<Formula>, { type: "refused" }> | null {
    if (this.fault !== null) return { type: "invalid", title: null, line: this.line, message: this.fault };
    if (this.firstLine === 0) return null;
    const doubt = this.doubt();
    if (doubt) return { type: "invalid", title: null, line: doubt.line, message: `line ${doubt.line}: ${doubt.cause}` };
    const puzzle = {
      variables: Math.max(this.header?.variables ?? 0, this.highest),
      clauseCount: this.clauseCount,
      literals: this.literals.slice(0, this.length),
    };
    return { type: "puzzle", title: null, line: this.firstLine, warnings: [...this.warnings()], puzzle };
  }

  /** A line with two readings that may give different answers, where the header's count does not settle which is meant. */
  private doubt(): { line: number; cause: string } | null {
    const { header, clauseCount } = this;
    if (header?.clauses === clauseCount) return null;
    const counted = header ? `the header counts ${header.clauses}` : "no header counts them";
    if (this.mayLackZeros) {
      const cause =
        `the line has no closing 0. The number of clauses is ${clauseCount} if only a 0 ends one, and ` +
        `${clauseCount + this.breaks} if a line's end does too, but ${counted}. ` +
        "End each clause with 0, and give their number in the header";
      return { line: this.breakLine, cause };
    }
    if (this.emptyClauseLine > 0) {
      const cause =
        "a 0 with no literals before it may be a stray one, or the empty clause, which has no model. With it the number " +
        `of clauses is ${clauseCount}, but ${counted}. Remove the 0, or give that number in the header`;
      return { line: this.emptyClauseLine, cause };
    }
    if (this.ignoredLine > 0) {
      const cause =
        `the "%" may be a comment or the formula's end, and line ${this.ignoredLine} follows it. The number of clauses ` +
        `before it is ${clauseCount}, but ${counted}. Start a comment with "c", or give that number in the header`;
      return { line: this.trailerLine, cause };
    }
    return null;
  }

  /** Whether zeros seem to be missing, while the header does not say where. */
  private get mayLackZeros(): boolean {
    const { breaks, clauseCount } = this;
    const declared = this.header?.clauses ?? 0;
    if (breaks === 0 || declared === clauseCount) return false;
    const isOneLongClause = clauseCount === 1 && (this.header !== null || !this.hasZero);
    return isOneLongClause || (declared > clauseCount && declared < clauseCount + breaks);
  }

  private get inClause(): boolean {
    return this.length > 0 && this.literals[this.length - 1] !== 0;
  }

  private fail(cause: string): void {
    this.fault = `line ${this.line}: ${cause}`;
  }

  private readHeader(text: string): void {
    const match = HEADER.exec(text);
    if (!match) {
      this.fail(`expected the header "p cnf VARIABLES CLAUSES", not ${quote(text)}`);
    } else if (this.firstLine > 0) {
      this.fail(`a header inside the formula that starts on line ${this.firstLine}; a file holds one formula`);
    } else if (Number(match[1]) > MAX_VARIABLES) {
      this.fail(`the header declares ${quote(match[1])} variables; the limit is ${MAX_VARIABLES}`);
    } else {
      this.header = { line: this.line, variables: Number(match[1]), clauses: Number(match[2]) };
      this.firstLine = this.line;
    }
  }

  private readLiterals(text: string): void {
    this.firstLine ||= this.line;
    for (let start = 0; start < text.length && this.fault === null; start++) {
      if (isBlank(text.charCodeAt(start))) continue;
      if (text[start] === "c" || text[start] === "C") return;
      let end = start + 1;
      while (end < text.length && !isBlank(text.charCodeAt(end))) end++;
      this.readLiteral(text, start, end);
      start = end;
    }
  }

  private readLiteral(text: string, start: number, end: number): void {
    const first = text.charCodeAt(start);
    const negative = first === MINUS || first === MINUS_SIGN || first === EN_DASH;
    const digitsStart = negative || first === PLUS ? start + 1 : start;
    let variable = 0;
    let at = digitsStart;
    for (; at < end; at++) {
      const digit = text.charCodeAt(at) - DIGIT_ZERO;
      if (digit < 0 || digit > 9) break;
      variable = variable * 10 + digit;
    }
    if (at < end || at === digitsStart || (negative && variable === 0)) {
      this.fail(`${quote(text.slice(start, end))} is not a literal; expected a whole number, or "c" before a comment`);
    } else if (variable > MAX_VARIABLES) {
      this.fail(`literal ${quote(text.slice(start, end))} is past the limit of ${MAX_VARIABLES} variables`);
    } else {
      if (variable === 0) this.hasZero = true;
      else if (this.literalLine !== this.line && this.inClause) this.noteBreak();
      this.literalLine = this.line;
      this.append(negative ? -variable : variable);
    }
  }

  private noteBreak(): void {
    this.breaks++;
    this.breakLine ||= this.literalLine;
    if (this.settings.linesEndClauses) this.append(0);
  }

  private append(literal: number): void {
    if (literal === 0) {
      this.clauseCount++;
      if (!this.inClause) this.emptyClauseLine ||= this.line;
    } else if (Math.abs(literal) > this.highest) {
      this.highest = Math.abs(literal);
      this.highestLine = this.line;
    }
    if (this.length === this.literals.length) {
      const grown = new Int32Array(2 * this.length);
      grown.set(this.literals);
      this.literals = grown;
    }
    this.literals[this.length++] = literal;
    if (!this.settings.limited) return;
    if (this.clauseCount > MAX_CLAUSES) this.fail(`the formula is past the limit of ${MAX_CLAUSES} clauses`);
    if (this.length - this.clauseCount > MAX_LITERALS) {
      this.fail(`the formula is past the limit of ${MAX_LITERALS} literals`);
    }
  }

  private *warnings(): Iterable<string> {
    const { header } = this;
    if (header === null) yield `line ${this.firstLine}: the formula has no "p cnf" header`;
    if (header !== null && header.clauses !== this.clauseCount) {
      yield `line ${header.line}: the header's clause count is ${header.clauses}, but the file has ${this.clauseCount}`;
    }
    if (this.settings.linesEndClauses) {
      yield `line ${this.breakLine}: the line has no closing 0; each line was read as a clause, as the header's count implies`;
    }
    if (this.unclosedLine > 0) {
      yield `line ${this.unclosedLine}: the last clause lacks the closing 0 that others have, so the file may be cut short`;
    }
    if (header !== null && header.variables < this.highest) {
      yield `line ${this.highestLine}: variable ${this.highest} is past the header's count of ${header.variables}`;
    }
    if (this.ignoredLine > 0) {
      yield `line ${this.ignoredLine}: ignored, because the "%" on line ${this.trailerLine} ends the formula`;
    }
  }
}

/** The file's one formula, or the reason why it is invalid; nothing for a file of comments. */
export function parseDimacs(source: TextSource): Reading<Formula>[] {
  let reader = new DimacsReader({ linesEndClauses: false, limited: true }).readAll(source);
  if (reader.countsLines) reader = new DimacsReader({ linesEndClauses: true, limited: true }).readAll(source);
  const reading = reader.finish();
  return reading === null ? [] : [{ ...reading, notation: NOTATION }];
}

/** Applies no limit to clauses or literals, so that a formula that was once stored always opens. */
export function loadFormula(canonical: string): Formula {
  const reader = new DimacsReader({ linesEndClauses: false, limited: false });
  const reading = reader.readAll({ chunks: () => [canonical] }).finish();
  if (reading?.type !== "puzzle") throw new Error(`not a formula: ${reading?.message ?? "the text is empty"}`);
  return reading.puzzle;
}

/** Without a header, it takes a negative literal to tell clauses from other lists of numbers. */
export function detectDimacs(sample: string): Fit {
  if (ANY_HEADER.test(sample)) return Fit.certain;
  const lines = sample.split("\n").filter((line) => line.trim() !== "" && !COMMENT.test(line));
  const allClauses = lines.every((line) => /^[-\d\s]+$/.test(line) && /(?:^|\s)0$/.test(line.trimEnd()));
  return allClauses && lines.some((line) => /(?:^|\s)-\d/.test(line)) ? Fit.likely : Fit.none;
}
