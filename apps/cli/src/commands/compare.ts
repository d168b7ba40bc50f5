import { type Block, EXAMPLES_PER_LIST, type Examples, listsToShow, report, toMarkdown } from "@solveyard/analysis";
import {
  ChangeList,
  type Collection,
  type ComparedPuzzle,
  type Comparison,
  type Page,
  Refusal,
  type Run,
} from "@solveyard/contracts";
import { type Command, Option } from "commander";
import { Client, type ClientFlags, path, type Query } from "../client.ts";
import { jsonFlag, urlFlag } from "../flags.ts";
import { EXIT, note, paint, plain, printJson, printLine, table, warn, write } from "../terminal.ts";
import { describePuzzle } from "../words.ts";

interface CompareFlags extends ClientFlags {
  failOnRegression?: boolean;
  markdown?: boolean;
  list?: ChangeList;
}

function printBlock(block: Block): string {
  switch (block.type) {
    case "title":
    case "heading":
      return paint("bold", plain(block.text));
    case "paragraph":
      return plain(block.text);
    case "bullets":
      return block.items.map((item) => `- ${plain(item)}`).join("\n");
    case "table":
      return table([block.header.map((name) => name.toUpperCase()), ...block.rows]);
  }
}

/** The base is named even where the baseline chose it, in case another is pinned meanwhile. */
function runsOf({ base, head }: Comparison): Query {
  return { base: base.id, head: head.id };
}

async function printReport(client: Client, comparison: Comparison, flags: CompareFlags): Promise<void> {
  if (flags.json) return printJson(comparison);
  const examples: Examples = {};
  for (const list of listsToShow(comparison)) {
    const query = { ...runsOf(comparison), list, limit: EXAMPLES_PER_LIST };
    examples[list] = (await client.get<Page<ComparedPuzzle>>("/compare/puzzles", query)).items;
  }
  const blocks = report(comparison, examples);
  if (flags.markdown) return write(toMarkdown(blocks));
  const page = `${client.base}/compare?base=${comparison.base.id}&head=${comparison.head.id}`;
  await printLine([...blocks.map(printBlock), `Lists and charts: ${page}`].join("\n\n"));
}

async function printList(client: Client, comparison: Comparison, { list, json }: CompareFlags): Promise<void> {
  for await (const puzzle of client.list<ComparedPuzzle>("/compare/puzzles", { ...runsOf(comparison), list })) {
    await (json ? printJson(puzzle) : printLine(`${describePuzzle(puzzle)}: ${plain(puzzle.summary)}`));
  }
  if (comparison.verdict === "incomplete") warn(`the comparison is incomplete. ${comparison.reasons.join(" ")}`);
}

async function compare(first: string, second: string | undefined, flags: CompareFlags): Promise<void> {
  // An unset shell variable must not turn into the baseline, as a blank field of a form does.
  if (first === "" || second === "") throw new Refusal("invalid", "a run's id is empty");
  const client = new Client(flags.url);
  const runs = second === undefined ? { head: first } : { base: first, head: second };
  const comparison = await client.get<Comparison>("/compare", runs);
  if (flags.failOnRegression && comparison.regression) process.exitCode = EXIT.fault;
  await (flags.list ? printList : printReport)(client, comparison, flags);
}

async function baseline(id: string, flags: ClientFlags & { unpin?: boolean }): Promise<void> {
  const client = new Client(flags.url);
  const run = await client.get<Run>(path`/runs/${id}`);
  const route = path`/collections/${run.collectionId}`;
  let collection = await client.get<Collection>(route);
  if (!flags.unpin || collection.baselineRunId === run.id) {
    collection = await client.send<Collection>("PATCH", route, {
      body: { baselineRunId: flags.unpin ? null : run.id },
    });
  }
  if (flags.json) await printJson(collection);
  const pinned = collection.baselineRunId === null ? "no baseline" : `run ${collection.baselineRunId} as its baseline`;
  note(`Collection ${collection.id} has ${pinned}.`);
  if (!flags.unpin && run.incomplete) warn(`run ${run.id} is incomplete, and so is any comparison with it`);
}

export function addCompareCommands(program: Command): void {
  program
    .command("compare")
    .description("compare two runs, puzzle by puzzle")
    .usage("[options] [base] <head>")
    .argument("<base>", "the earlier run; if it is left out, the collection's baseline")
    .argument("[head]", "the run to judge")
    .option("--fail-on-regression", "exit with 1 if the verdict is worse, mixed or incomplete")
    .addOption(new Option("--markdown", "print Markdown, for a pull request").conflicts(["json", "list"]))
    .addOption(new Option("--list <name>", "print every puzzle behind one count").choices(ChangeList.options))
    .addOption(urlFlag())
    .addOption(jsonFlag())
    .action(compare);
  program
    .command("baseline")
    .description("pin the run that its collection's comparisons start from")
    .argument("<run>", "the run's id")
    .option("--unpin", "make it the baseline no longer")
    .addOption(urlFlag())
    .addOption(jsonFlag())
    .action(baseline);
}
