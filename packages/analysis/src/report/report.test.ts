import { Report } from "@solveyard/contracts";
import { parse } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import type { PuzzleScore } from "../runs/score.ts";
import { finish } from "../steps.ts";
import { claimed, gaveUp, KIND, type RunFields, refuted, runOf, solved, tableOf, unsolvable } from "../testing/runs.ts";
import { REPORT_FORMATS } from "./formats.ts";
import { outcomesOf } from "./outcomes.ts";
import { rank } from "./rank.ts";

/** A number is a solution in that time, and null a time-out. */
type Given = [RunFields, (number | null | PuzzleScore | undefined)[]];

function reportOf(...runs: Given[]) {
  const outcomes = runs.map(([fields, times], index) => {
    const scores = times.map((one) =>
      typeof one === "number" ? solved({ cpuMs: one }) : one === null ? gaveUp("time", { cpuMs: 100 }) : (one ?? null),
    );
    const run = runOf(scores, { id: String(index + 1), timeLimitMs: 100, ...fields });
    return finish(outcomesOf(run, tableOf(scores), null));
  });
  return Report.parse(finish(rank(KIND, outcomes)));
}

describe("ranking", () => {
  it("names an import by no limit, since it has none", () => {
    const { rows } = reportOf([{}, [1]], [{ solver: "author", options: null, race: null }, [2]]);
    expect(rows.map(({ name }) => name)).toEqual(["auto", "author"]);
  });

  it("counts a claim only if it is confirmed or shared by all, and never once it is refuted", () => {
    const withSolution = gaveUp("time", { evidence: "checked" });
    const report = reportOf(
      [{ solver: "pessimist" }, [claimed(), claimed(), claimed(), claimed(), claimed(), refuted()]],
      [{ solver: "honest" }, [null, unsolvable(), claimed(), 1, withSolution, null]],
      [{ solver: "weak" }, [null, null, claimed(), null, null, null]],
    );
    expect(report.rows).toMatchObject([
      { solver: "honest", answered: 3, unconfirmed: 0, wrong: 0 },
      { solver: "pessimist", answered: 2, unconfirmed: 1, wrong: 3, unique: 0 },
      { solver: "weak", answered: 1, unconfirmed: 0, wrong: 0 },
    ]);
    expect(report.virtualBest.answered).toBe(3);
  });

  it("joins seeds into rows, best first, under the virtual best solver", () => {
    const report = reportOf(
      [{ solver: "bfs" }, [1, null, null, 50]],
      [{ seed: 1 }, [10, 20, null, null]],
      [{ seed: 2 }, [10, 40, 30, null]],
    );
    expect(report.rows).toMatchObject([
      {
        name: "auto",
        runIds: ["2", "3"],
        answered: 2.5,
        par2: (430 + 280) / 8,
        unique: 2,
        spread: { answered: { min: 2, max: 3 }, par2: { min: 70, max: 107.5 } },
      },
      { name: "bfs", runIds: ["1"], answered: 2, par2: 451 / 4, unique: 1, spread: null },
    ]);
    expect(report.virtualBest).toMatchObject({ answered: 4, par2: 101 / 4 });
    expect(report.rows[0].cactus.at(-1)).toEqual({ cpuMs: 40, count: 2.5 });
  });

  it("keeps two runs of one seed apart, though their versions are the same", () => {
    expect(reportOf([{}, [1, null]], [{}, [1, 1]]).rows).toMatchObject([
      { name: "auto (2)", answered: 2, leads: true },
      { name: "auto (1)", answered: 1, leads: false },
    ]);
  });

  it("names rows by what sets them apart", () => {
    const names = (...fields: RunFields[]) =>
      reportOf(...fields.map((one): Given => [one, [1]])).rows.map(({ name }) => name);
    expect(names({ options: { a: 1, b: 1 } }, { options: { a: 1, b: 2 } })).toEqual(["auto b=1", "auto b=2"]);
    expect(names({}, { solverVersions: ["2"] })).toEqual(["auto 1", "auto 2"]);
    expect(names({}, { stateLimit: 300 })).toEqual(["auto", "auto 300 states"]);
    expect(names({}, { race: 4 })).toEqual(["auto", "auto race 4"]);
    expect(names({ solverVersions: [] }, { seed: 2 })).toEqual(["auto"]);
    expect(names({ options: null }, { options: null })).toEqual(["auto (1)", "auto (2)"]);
  });

  it("counts only the puzzles that all runs share", () => {
    const report = reportOf([{}, [1, 1, undefined]], [{ solver: "bfs" }, [undefined, null, 1]]);
    expect(report).toMatchObject({ puzzles: 1, rows: [{ answered: 1 }, { answered: 0, unique: 0 }] });
    expect(() => reportOf([{}, [1, undefined]], [{}, [undefined, 1]])).toThrow("no valid puzzle in common");
  });

  it("gives no credit for a refuted unsolvable, nor for giving up sooner", () => {
    const liar: Given = [{ solver: "liar", timeLimitMs: 1 }, [unsolvable(), unsolvable(), null]];
    const { rows, virtualBest } = reportOf(liar, [{}, [90, null, 90]]);
    expect(rows).toMatchObject([{ solver: "auto" }, { answered: 1, wrong: 1, unique: 1, par2: 401 / 3 }]);
    expect(virtualBest.par2).toBe(181 / 3);
  });

  it("takes an unrecorded limit from the results, and gives no PAR-2 without times", () => {
    expect(reportOf([{ timeLimitMs: null }, [20, null]]).rows[0].par2).toBe(110);
    expect(reportOf([{ timeLimitMs: null }, [20, gaveUp("states")]]).rows[0].par2).toBeNull();
    const untimed = reportOf([{}, [solved({ cpuMs: null })]]);
    expect(untimed.rows).toMatchObject([{ answered: 1, par2: null, cactus: [] }]);
    expect(REPORT_FORMATS.html.print(untimed)).toContain("nothing to plot");
  });

  it("marks a row that was not measured in full", () => {
    expect(reportOf([{}, [1, gaveUp("time", { backstop: true })]]).rows[0].incomplete).toBe(true);
  });
});

describe("users' text stays text", () => {
  const solver = '=1+1 | <img src=x> "a"\n\\input{b} 5% & $c_d$ --e';
  const report = reportOf([{ solver }, [1, 2]], [{ solver: "[x]" }, [1, null]]);

  it("in CSV", () => {
    expect(parse(REPORT_FORMATS.csv.print(report), { columns: true })).toMatchObject([
      { solver: `'${solver}`, answered: "2", par2: "1.5", options: "{}" },
      { solver: "[x]" },
      { name: "Virtual best", answered: "2" },
    ]);
  });

  it("in Markdown", () => {
    expect(REPORT_FORMATS.markdown.print(report)).toContain(
      '| =1+1 \\| \\<img src=x\\> "a" \\\\input{b} 5% \\& \\$c\\_d',
    );
  });

  it("in LaTeX", () => {
    const lines = REPORT_FORMATS.latex.print(report).split("\n");
    expect(lines).toContain(
      '=1+1 \\textbar{} \\textless{}img src=x\\textgreater{} "a" \\textbackslash{}input\\{b\\} 5\\% \\& \\$c\\_d\\$ -{}-e & 2 & 1.5 ms & 1 & 1 \\\\',
    );
    expect(lines).toContain("{[}x] & 1 & 101 ms & 0 & 2 \\\\");
  });

  it("in HTML, which loads nothing", () => {
    const html = REPORT_FORMATS.html.print(report);
    expect(html).toContain("&lt;img src=x&gt; &quot;a&quot;");
    expect(html).not.toMatch(/<img|<script|<link|https?:|NaN/);
  });
});

describe("the lead", () => {
  const seeds = (solver, ...times): Given[] => times.map((own, seed) => [{ solver, seed }, own]);
  const leads = (...runs) => reportOf(...runs).rows.map((row) => row.leads);

  it("is shared by rows that tie within their ranges", () => {
    expect(leads(...seeds("a", [1, 1], [1, null]), ...seeds("b", [1, null], [2, null]))).toEqual([true, true]);
    expect(leads(...seeds("a", [1, 1], [1, 2]), ...seeds("b", [1, null], [2, null]))).toEqual([true, false]);
    expect(leads(...seeds("a", [1, 1], [1, 2]), ...seeds("b", [5, 5], [6, 6]))).toEqual([true, false]);
  });
});
