// Names the formats that look like DIMACS CNF and mean something else. Read as CNF, each would get a wrong answer.

interface Neighbour {
  name: string;
  /** A line that only this format has. */
  line?: RegExp;
  /** The file extensions that stand for it. */
  extensions?: readonly string[];
}

const NEIGHBOURS: readonly Neighbour[] = [
  {
    name: "weighted MaxSAT (WCNF)",
    line: /^\s*(p\s+p?wcnf\b|h(\s+-?\d+)*\s+0\s*$)/i,
    extensions: ["wcnf", "wecnf", "mcnf"],
  },
  { name: "DNF", line: /^\s*p\s+dnf\b/i, extensions: ["dnf"] },
  {
    name: "a quantified formula (QDIMACS or QCIR)",
    line: /^\s*([ae](\s+\d+)+\s+0\s*$|#QCIR)/,
    extensions: ["qdimacs", "qcnf"],
  },
  {
    name: "CNF with XOR constraints",
    line: /^\s*(p\s+(xnf|xor|xcnf)\b|x\s*-?\d+(\s+-?\d+)*\s+0\s*$)/,
    extensions: ["xnf", "xcnf"],
  },
  { name: "CNF with cardinality constraints (KNF or CNF+)", line: /^\s*p\s+(knf\b|cnf\+)/i, extensions: ["knf"] },
  { name: "group CNF (GCNF)", line: /^\s*p\s+gcnf\b/i, extensions: ["gcnf"] },
  { name: "incremental CNF (iCNF)", line: /^\s*p\s+inccnf\b/i, extensions: ["icnf"] },
  { name: "a DIMACS formula that is not in CNF", line: /^\s*p\s+sat(e|x|ex)?\s+\d/i },
  { name: "a DIMACS graph", line: /^\s*p\s+(edges?|col|sp|max|min|tw|td)\s+\d+\s+\d/i, extensions: ["col", "clq"] },
  {
    name: "pseudo-Boolean constraints (OPB)",
    line: /^\*\s*#variable=|^\s*[+-]?\d+ ~?x\d+ .*=\s*[+-]?\d+\s*;/,
    extensions: ["opb", "wbo"],
  },
  { name: "SMT-LIB", line: /^\s*\((set-logic|declare-fun|declare-const)\s/, extensions: ["smt2"] },
  { name: "an AIGER circuit", line: /^a[ai]g( \d+){5}/, extensions: ["aag", "aig"] },
  { name: "a proof (for verify --proof)", line: /^o proof DRUP/, extensions: ["drat", "drup", "lrat", "frat", "rup"] },
];

const ANY_LINE = new RegExp(NEIGHBOURS.flatMap(({ line }) => line?.source ?? []).join("|"), "i");
const CNF_HEADER = /^\s*p\s+cnf\s/i;
const SAYS_WEIGHTED = /^c\s.*\b(wcnf|max-?sat)\b/i;
const EXTENSION = /\.(\w+)(?:\.(?:gz|xz|bz2))?$/;
const LONGEST_LINE = 1000;

/** The format that has this line, if the line is none of DIMACS CNF. */
export function neighbourWith(text: string): string | undefined {
  return text.length <= LONGEST_LINE && ANY_LINE.test(text)
    ? NEIGHBOURS.find(({ line }) => line?.test(text))?.name
    : undefined;
}

/** Without a header, only a comment or the file's name tells a clause from a weighted one, a term or a lemma. */
export function neighbourOf(opening: string, fileName: string): string | null {
  const lines = opening.split("\n");
  // The reader of a file that has the header names a foreign line itself, with its number.
  if (lines.some((line) => CNF_HEADER.test(line))) return null;
  for (const line of lines) {
    const name = neighbourWith(line);
    if (name) return name;
  }
  if (lines.some((line) => SAYS_WEIGHTED.test(line))) return NEIGHBOURS[0].name;
  const extension = EXTENSION.exec(fileName.toLowerCase())?.[1] ?? "";
  return NEIGHBOURS.find(({ extensions }) => extensions?.includes(extension))?.name ?? null;
}
