// What `compare` does: a server compares its own runs, and files of results are compared here. Both print alike.

import { compareFiles, examplesFor, type Judged, toMarkdown, writeComparison } from "@solveyard/analysis";
import {
  type ChangeList,
  type ComparedPuzzle,
  type Comparison,
  MAX_PAGE_SIZE,
  Refusal,
  type Trust,
} from "@solveyard/contracts";
import { printBlocks } from "../blocks.ts";
import { Client, type ClientFlags } from "../client.ts";
import { isRunId, readRun } from "../named-runs.ts";
import { registry } from "../registry.ts";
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
  const runs = {
    base: comparison.runIds.base.join(),
    head: comparison.runIds.head.join(),
    ...(trustClaims && { trustClaims: "true" }),
  };
  return {
    comparison,
    puzzles: (list, limit) => client.list("/compare/puzzles", { ...runs, list, limit }),
    page: `${client.base}/compare?${new URLSearchParams(runs)}`,
  };
}

async function open(base: string | undefined, head: string, flags: CompareFlags): Promise<Opened> {
  const { url } = flags;
  // An unset shell variable must not turn into the baseline, as a blank field of a form does.
  if (base === "" || head === "") throw new Refusal("invalid", "a run's id is empty");
  if ([head, base].every((name) => name?.split(",").every(isRunId) ?? true)) return openOnServer(base, head, flags);
  const headRun = await readRun(head, "head", url);
  if (base === undefined) throw new Refusal("invalid", "a file has no baseline: name a base before it");
  return compareFiles(await readRun(base, "base", url), headRun, registry.measures, flags);
}

async function printWhole({ comparison, puzzles, page }: Opened, flags: CompareFlags): Promise<void> {
  if (flags.json) return printJson(comparison);
  const examples = await examplesFor(comparison, async (list, limit) => {
    const first: ComparedPuzzle[] = [];
    for await (const puzzle of puzzles(list, limit)) if (first.push(puzzle) === limit) break;
    return first;
  });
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
