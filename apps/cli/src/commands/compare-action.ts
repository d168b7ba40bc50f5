// What `compare` does: a server compares its own runs, and files of results are compared here. Both print alike.
import {
  comparedPuzzle,
  compare as compareTables,
  EXAMPLES_PER_LIST,
  type Examples,
  type FileRun,
  filePartners,
  finish,
  type Judged,
  listPage,
  listsToShow,
  matchupOf,
  pairUp,
  placeOf,
  toMarkdown,
  writeComparison,
} from "@solveyard/analysis";
import {
  type ChangeList,
  type ComparedPuzzle,
  type Comparison,
  MAX_PAGE_SIZE,
  Refusal,
  type Trust,
} from "@solveyard/contracts";
import { kindNamed } from "@solveyard/intake";
import { printBlocks } from "../blocks.ts";
import { Client, type ClientFlags } from "../client.ts";
import { registry } from "../registry.ts";
import { isRunId, readResults } from "../result-files.ts";
import { EXIT, plain, printJson, printLine, warn, write } from "../terminal.ts";
import { describePuzzle } from "../words.ts";

interface CompareFlags extends ClientFlags, Trust {
  failOnRegression?: boolean;
  markdown?: boolean;
  list?: ChangeList;
}

interface Opened {
  comparison: Judged;
  /** `pageSize` is how many to fetch at a time. */
  puzzles(list: ChangeList, pageSize: number): AsyncIterable<ComparedPuzzle> | Iterable<ComparedPuzzle>;
  /** The dashboard's page for it. */
  page?: string;
}

async function openOnServer(
  base: string | undefined,
  head: string,
  { url, trustClaims }: CompareFlags,
): Promise<Opened> {
  const client = new Client(url);
  const comparison = await client.get<Comparison>("/compare", { base, head, trustClaims });
  // The base is named even where the baseline chose it, in case another is pinned meanwhile.
  const runs = { base: comparison.base.id, head: comparison.head.id, ...(trustClaims && { trustClaims: "true" }) };
  return {
    comparison,
    puzzles: (list, limit) => client.list("/compare/puzzles", { ...runs, list, limit }),
    page: `${client.base}/compare?${new URLSearchParams(runs)}`,
  };
}

function openFiles(files: Record<"base" | "head", FileRun>, trust: Trust): Opened {
  const { base, head } = files;
  const matchup = matchupOf(kindNamed(registry, head.run.kind), base.run, head.run, trust);
  const compared = finish(compareTables(matchup, pairUp(base.table, head.table, filePartners(base, head))));
  function* puzzles(list: ChangeList): Iterable<ComparedPuzzle> {
    for (const { pair } of listPage(compared, list, -1, Infinity)) {
      const [side, position] = placeOf(compared, pair);
      const { hash, file, index, title } = files[side].puzzles[position - 1];
      const puzzle = comparedPuzzle(
        compared,
        pair,
        { hash, file, index, title },
        { base: base.run.id, head: head.run.id },
        registry.measures,
      );
      // A table counts only a file's distinct puzzles, so its positions are not those of the results.
      if (puzzle.base) puzzle.base.position = base.puzzles[puzzle.base.position - 1].position;
      if (puzzle.head) puzzle.head.position = head.puzzles[puzzle.head.position - 1].position;
      yield puzzle;
    }
  }
  return { comparison: { ...compared.summary, base: base.run, head: head.run }, puzzles };
}

async function open(base: string | undefined, head: string, flags: CompareFlags): Promise<Opened> {
  const { url } = flags;
  // An unset shell variable must not turn into the baseline, as a blank field of a form does.
  if (base === "" || head === "") throw new Refusal("invalid", "a run's id is empty");
  if (isRunId(head) && (base === undefined || isRunId(base))) return openOnServer(base, head, flags);
  const headRun = await readResults(head, "head", url);
  if (base === undefined) throw new Refusal("invalid", "a file has no baseline: name a base before it");
  return openFiles({ base: await readResults(base, "base", url), head: headRun }, flags);
}

async function printWhole({ comparison, puzzles, page }: Opened, flags: CompareFlags): Promise<void> {
  if (flags.json) return printJson(comparison);
  const examples: Examples = {};
  for (const list of listsToShow(comparison)) {
    const first: ComparedPuzzle[] = [];
    for await (const puzzle of puzzles(list, EXAMPLES_PER_LIST)) if (first.push(puzzle) === EXAMPLES_PER_LIST) break;
    examples[list] = first;
  }
  const blocks = writeComparison(comparison, examples);
  if (flags.markdown) return write(toMarkdown(blocks));
  await printBlocks(page ? [...blocks, { type: "paragraph", text: `Lists and charts: ${page}` }] : blocks);
}

async function printList({ comparison, puzzles }: Opened, list: ChangeList, json: boolean | undefined): Promise<void> {
  for await (const puzzle of puzzles(list, MAX_PAGE_SIZE)) {
    await (json ? printJson(puzzle) : printLine(`${describePuzzle(puzzle)}: ${plain(puzzle.summary)}`));
  }
  if (comparison.verdict === "incomplete") warn(`the comparison is incomplete. ${comparison.reasons.join(" ")}`);
}

export async function compare(first: string, second: string | undefined, flags: CompareFlags): Promise<void> {
  const opened = await (second === undefined ? open(undefined, first, flags) : open(first, second, flags));
  if (flags.failOnRegression && opened.comparison.regression) process.exitCode = EXIT.fault;
  await (flags.list ? printList(opened, flags.list, flags.json) : printWhole(opened, flags));
}
