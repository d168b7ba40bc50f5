// Every function of the library, called in this process.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Library from "../../packages/library/src/index.ts";
import { bytesIn } from "./commands.ts";
import { type KindName, PLAYABLE } from "./inputs.ts";
import type { Feature, Work } from "./stage.ts";

/** The library, the values of the words in the feature's name, and the collection in the first if that has puzzles. */
type Call = (library: typeof Library, values: string[], collection: Library.Collection) => unknown;

function call(name: string, work: Call, kinds?: KindName[]): Feature {
  return {
    name: `library ${name}`,
    kinds,
    async prepare(stage): Promise<Work> {
      const library: typeof Library = await import(pathToFileURL(join(stage.root, "dist/library.js")).href);
      const values: string[] = [];
      for (const [word] of name.matchAll(/\{\w+\}/g)) values.push(await stage.fill(word));
      const [, read] = /read\((\{\w+\})\)./.exec(name) ?? [];
      const collection = read ? await library.read(values[0]) : undefined;
      return async () => {
        await work(library, values, collection as Library.Collection);
        return bytesIn(values);
      };
    },
  };
}

const attemptEach: Call = ({ attempt, findKind }, [, kindName], { entries }) => {
  const kind = findKind(kindName);
  if (!kind) throw new Error(`there is no kind ${kindName}`);
  for (const { puzzle } of entries) attempt(kind, kind.solvers[0], puzzle, {});
};

const labelStates: Call = async ({ states }, _, collection) => {
  for await (const state of states(collection, { only: "1" })) if (!state.puzzle) throw new Error("a state is empty");
};

export const LIBRARY_CALLS: Feature[] = [
  call("read({puzzles})", ({ read }, [path]) => read(path)),
  call("textSource({puzzles})", ({ textSource }, [path]) => [...textSource(readFileSync(path)).chunks()]),
  call("check(read({puzzles}))", ({ check }, _, collection) => check(collection)),
  call("solve(read({puzzles}))", ({ solve }, _, collection) => solve(collection)),
  call("grade(read({puzzles}), {answers})", ({ grade }, [, answers], collection) => grade(collection, answers)),
  call("compare({results}, {results})", ({ compare }, [base, head]) => compare(base, head)),
  call("report([{results}, {results}])", ({ report }, runs) => report(runs)),
  call("attempt(each of read({fewPuzzles}), findKind({kind}))", attemptEach),
  call("analyze(read({fewPuzzles}))", ({ analyze }, _, collection) => analyze(collection), PLAYABLE),
  call("states(the first of read({fewPuzzles}))", labelStates, PLAYABLE),
  call("generate({kind}, {few})", ({ generate }, [kind, few]) => generate(kind, { count: Number(few) }), PLAYABLE),
  call(
    "shrink(read({fewPuzzles}), {solvers})",
    ({ shrink }, [, solvers], collection) => shrink(collection, { solvers, solver: "failing" }),
    [...PLAYABLE, "sat"],
  ),
];
