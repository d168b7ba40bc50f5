// Every notation is printed here by code of its own, and must read back as the same puzzle and under its own name.

import { classicShapeOf } from "@solveyard/klotski/board";
import { CLASSIC, codeOf, gridOf, randomClassic, randomWalled } from "@solveyard/klotski/testing/boards";
import { idXmlOf, jsonOf } from "@solveyard/queens/testing/documents";
import { formulaOf, randomClauses } from "@solveyard/sat/testing/formulas";
import { randomLevel } from "@solveyard/sokoban/testing/random-level";
import { READ_LIMITS } from "@solveyard/sokoban/testing/reading";
import { fittingKinds, Random, sourceOf } from "@solveyard/solver";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { BUILT_IN } from "./index.ts";

const SETTINGS = { seed: 1, numRuns: 200 };
const [sokoban, klotski, queens, sat] = ["sokoban", "klotski", "queens", "sat"].map((name) => BUILT_IN.find(name));
const read = (kind, text, settings = {}) => [...kind.parse(sourceOf(text), READ_LIMITS, settings)];
const kindsOf = (text) => fittingKinds(BUILT_IN.kinds, sourceOf(text)).map(({ name }) => name);

const levels = fc.nat().map((seed) => randomLevel(seed, { maxSide: 10, maxBoxes: 6 }));
const classics = fc.tuple(fc.nat(), fc.integer({ min: 1, max: 8 })).map(([seed, empty]) => randomClassic(seed, empty));
const walled = fc
  .nat()
  .map((seed) => randomWalled(seed, { width: 6, height: 4, pieces: 12 }))
  .filter((board) => !/^\n|\n\n/.test(klotski.print(board)));
const placements = fc.integer({ min: 1, max: 9 }).chain((n) => fc.array(fc.nat(n - 1), { minLength: n, maxLength: n }));
const queensWith = (word) =>
  placements.map((rows) => queens.load(`${rows.length}${word} ${rows.map((row, at) => `${at},${row}`).join(" ")}`));
const formulas = fc.nat().map((seed) =>
  formulaOf(
    9,
    randomClauses(new Random(seed), 9, 12, () => 3),
  ),
);

const drawn = (board, labelOf, empty = ".") =>
  gridOf(board, labelOf, empty)
    .map((row) => row.join(""))
    .join("\n");
const inArrows = (board, [upright, across, square, single]) =>
  drawn(board, (cells, _, cell) => {
    const halves = { upright, across }[classicShapeOf(cells)];
    return halves?.[cells.indexOf(cell)] ?? (cells.length === 1 ? single : square);
  });
const hasDomino = (board) => board.pieces.some((cells) => cells.length === 2);
const TYPES = { square: 1, across: 2, upright: 3, single: 4 };

const PRINTERS = [
  [sokoban, "sok", levels, sokoban.print],
  [
    sokoban,
    "slc",
    levels,
    (level) => `<SokobanLevels><Level>${sokoban.print(level).replace(/.+/g, "<L>$&</L>")}</Level></SokobanLevels>`,
  ],
  [klotski, "pieces", classics, (board) => drawn(board, (_, piece) => "zyxwvutsrqponmlkj"[piece])],
  [klotski, "types", classics, (board) => drawn(board, (cells) => TYPES[classicShapeOf(cells)], 0)],
  [klotski, "arrows", classics.filter(hasDomino), (board) => inArrows(board, ["^v", "<>", "1", "2"])],
  [klotski, "code", classics, codeOf],
  [klotski, "walled", walled, klotski.print],
  [queens, "sizes", queensWith(""), queens.print],
  [
    queens,
    "csplib",
    queensWith(""),
    ({ size, pins }) =>
      `letting n = ${size}\nletting init = ${JSON.stringify([...pins.rows].map((row, at) => [row, at]))}`,
  ],
  [queens, "optaplanner-json", queensWith(" start"), ({ starts }) => jsonOf([...starts.rows])],
  [queens, "optaplanner-xml", queensWith(" start"), ({ starts }) => idXmlOf([...starts.rows])],
  [sat, "dimacs", formulas, sat.print],
];

it("every notation has a printer here", () => {
  expect(PRINTERS.map(([, name]) => name)).toEqual(BUILT_IN.kinds.flatMap((kind) => kind.notations));
});

it.each(PRINTERS.map(([kind, name, ...rest]) => [name, kind, ...rest]))(
  "%s reads back, named or not",
  (notation, kind, puzzles, print) => {
    const property = fc.property(puzzles, fc.boolean(), (puzzle, isNamed) => {
      const readings = read(kind, print(puzzle), isNamed ? { notation } : {});
      expect(readings).toMatchObject([{ type: "puzzle", notation }]);
      expect(kind.print(readings[0].puzzle)).toBe(kind.print(puzzle));
    });
    fc.assert(property, SETTINGS);
  },
);

describe("Klotski", () => {
  it("in any arrows is the board that was meant or a doubt, which naming the notation settles", () => {
    const styles = fc.constantFrom(["^v", "<>", "1", "2"], ["↑↓", "←→", "A", "o"], ["▲▼", "◀▶", "2", "1"]);
    const property = fc.property(classics, styles, (board, style) => {
      const text = inArrows(board, style);
      const singles = board.pieces.filter((cells) => cells.length === 1).flat();
      // Nothing tells four singles in a square from the target, and a grid with no arrow may be in labels.
      fc.pre(style[3] === "2" || (classicShapeOf(singles) !== "square" && hasDomino(board)));
      const [reading] = read(klotski, text);
      if (reading.type === "puzzle") expect(reading.puzzle).toEqual(board);
      else expect(reading.message).toContain("--notation arrows");
      expect(read(klotski, text, { notation: "arrows" })[0].puzzle).toEqual(board);
    });
    fc.assert(property, { ...SETTINGS, numRuns: 2000 });
  });

  it("in digits is read as labels on request", () => {
    const pieces = (settings) => read(klotski, "2113\n2113\n0000\n0440\n0000", settings)[0].puzzle.pieces.length;
    expect([pieces({}), pieces({ notation: "pieces" })]).toEqual([5, 4]);
  });

  it.each(["\ntarget\n", "\n; Goal\n", "\nGoal state:\n\n", "\n"])(
    "has no puzzle in a goal grid under %j",
    (heading) => {
      const [usual, other] = [".AA.\n.AA.", "..AA\n..AA"].map((end) =>
        read(klotski, `${CLASSIC}${heading}....\n....\n....\n${end}`),
      );
      expect(usual).toEqual(read(klotski, CLASSIC));
      expect(other).toMatchObject([
        { type: "invalid", message: expect.stringContaining("goal of the board on line 1") },
      ]);
    },
  );

  it("has no puzzle in a program's goal", () => {
    const list = JSON.stringify(
      CLASSIC.trim()
        .split("\n")
        .map((row) => [...row]),
    );
    expect(read(klotski, `start = ${list}\ngoal = ${list}`)).toMatchObject([{ type: "invalid" }]);
  });
});

describe("numbers", () => {
  it.each([
    "111111\n140321\n100001\n111111",
    "0011100\n1110111\n1024301",
    "123\n456\n708",
    "1 1 1 1\n1 0 2 1\n1 1 1 1",
    "4,4,\n1,1,1,1,\n1,2,3,1,\n1,1,-1,1,",
  ])("%j are a drawn grid", (text) => expect(kindsOf(text)).toEqual([]));

  it.each(["1000\n3000\n2000", "1111\n2222\n3333", "128\n256\n512", "4096\n1024\n2048", "8,3,1\n9,2,2\n10,0,4"])(
    "%j are sizes",
    (text) => expect(kindsOf(text)).toEqual(["queens"]),
  );
});

describe("Sokoban", () => {
  const [SHORT, LONG] = ["######\n#@ $.#\n#    #\n######\n", "#######\n#@  $.#\n#######\n"];
  const solutionsOf = (text) =>
    read(sokoban, text).map(({ title, solutions = [] }) => [title, ...solutions.map((one) => one.solution)]);

  it.each([
    [`Title: A\nSolution\nrR\n\n${SHORT}\nTitle: B\nSolution\nrrR\n\n${LONG}`, ["rR"]],
    [`A\n\nSolution: rR\n\n${SHORT}\nB\n\nSolution: rrR\n\n${LONG}`, ["rR"]],
    [`Solution: rR\n\nA\n${SHORT}\nSolution: rrR\n\nB\n${LONG}`, ["rR"]],
    [`Title: A\n\n${SHORT}\nTitle: B\nSolution\nrrR\n\n${LONG}`, []],
  ])("finds solutions above their boards, and the place for more: %j", (text, first) => {
    expect(solutionsOf(text)).toEqual([
      ["A", ...first],
      ["B", "rrR"],
    ]);
    const passages = read(sokoban, text, { withPassage: true }).map(({ passage }) => passage);
    expect(passages.map(({ head, tail }) => head + tail).join("")).toBe(text);
    const grown = passages.map(
      ({ head, tail }, at) => `${head}\nSolution\n${["durR", "rlrrR"][at]}\nSolver: x\n\n${tail}`,
    );
    expect(solutionsOf(grown.join(""))).toEqual([
      ["A", ...first, "durR"],
      ["B", "rrR", "rlrrR"],
    ]);
  });

  it.each([
    ["SaveGame 1/0\nd", []],
    ["Snapshot\nrR", ["rR"]],
    ["r*l", []],
    ["Solution\nrl", ["rl"]],
    ["Reverse solution\n[rr]Ll", ["rR"]],
    ["[rr]Ld", ["rduR"]],
    ["Reverse solution\n[rr]d", []],
  ])("takes from %j the answers %j", (notes, answers) => {
    const [[, ...found]] = solutionsOf(`${SHORT}\n${notes}\n`);
    expect(found).toEqual(answers);
  });

  it.each([`Game: Hexoban\n\n${SHORT}`, "  # # # #\n # @ $ . #\n  # # # #"])("refuses other rules: %j", (text) => {
    expect(read(sokoban, text)).toMatchObject([{ type: "invalid", message: expect.stringMatching(/Hexoban/) }]);
  });

  it.each([
    `${SHORT}\n${LONG}boxorder: 1\n\n${SHORT}`,
    `Title: A\n${SHORT}\nTitle: B\nboxorder: 1\n${LONG}\nTitle: C\n${SHORT}`,
  ])("warns of numbered boxes only in the level that has them: %j", (text) => {
    expect(read(sokoban, text).map(({ warnings }) => warnings)).toEqual([
      [],
      [expect.stringContaining("boxorder")],
      [],
    ]);
  });

  it("reads them as plain Sokoban on request, with a warning", () => {
    expect(read(sokoban, `${SHORT}Game: Multiban`, { notation: "sok" })[0].warnings[0]).toContain("Multiban");
  });
});

it.each([
  ["a", "p dnf 1 1\n1 0", "DNF"],
  ["a", "h 1 2 0\n3 -1 0", "MaxSAT"],
  ["a.wcnf.xz", "3 -1 0", "MaxSAT"],
  ["a.drat", "-1 0\n0", "proof"],
  ["a", "* #variable= 1 #constraint= 1", "OPB"],
  ["a", "p edge 2 1\ne 1 2", "graph"],
  ["a", "(define (problem p)", "PDDL"],
  ["a.wcnf", "p cnf 1 1\n1 0", null],
  ["a.cnf", "3 -1 0", null],
])("%s with %j is the foreign format %s", (name, text, format) => {
  const found = BUILT_IN.kinds.flatMap((kind) => kind.foreignFormat?.(text, name) ?? []);
  expect(found).toEqual(format ? [expect.stringContaining(format)] : []);
});
