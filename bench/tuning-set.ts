// The levels of the Large Test Suite on which the parts of `auto` are measured, by collection and number. They were
// chosen because `auto` solved them with some hundreds of milliseconds of effort, so that a change shows either way.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BUILT_IN } from "@solveyard/built-in-kinds";
import { textSource } from "@solveyard/solver";

/** A level is held out if its number in its file divides by this. Never tune on those or study them; only count them. */
export const HELD_OUT_STRIDE = 4;

export type Selection = Record<string, number[]>;

export const TUNING_SET: Record<string, Selection> = {
  // The boxes lie four squares or more from the goals, on average.
  "goal rooms": {
    "sasquatch-1": [17, 38, 42],
    "sasquatch-2": [6, 7, 11, 19, 26, 31, 45],
    "sasquatch-3": [39],
    "sasquatch-4": [23, 27, 43],
    "sasquatch-5": [22, 46],
    sokhard: [29, 86],
    sven: [17, 145, 177, 235, 959, 1362, 1466, 1574, 1602, 1609],
    xsokoban: [14, 18, 27, 31, 33, 41, 45, 74, 85],
  },
  // The boxes lie among the goals, and there are fewer than 16 of them.
  small: {
    aymeric: [29, 277],
    "grigr-2001": [13, 15, 47, 51, 94],
    "grigr-2002": [11, 34],
    "grigr-special": [5, 26, 37],
    holland: [13, 50, 77],
    "murase-handmade": [27],
    "sasquatch-1": [23],
    "sasquatch-6": [13],
    sokevo: [89],
    sokhard: [14, 35, 51, 75, 93, 157],
    sven: [466, 514, 691, 783, 971, 987, 1158, 1213, 1265, 1286, 1355, 1397, 1450, 1493, 1563],
  },
  // The boxes lie among the goals, and there are 16 or more.
  large: {
    "grigr-2001": [19],
    "sasquatch-2": [39],
    "sasquatch-3": [25, 30],
    "sasquatch-5": [23, 34, 41],
    "sasquatch-6": [31],
    "sasquatch-7": [43],
    sven: [
      82, 111, 118, 143, 153, 203, 214, 283, 295, 822, 830, 851, 889, 977, 991, 1046, 1067, 1111, 1121, 1150, 1174,
      1178, 1225, 1275, 1370, 1373, 1410, 1442, 1517, 1522, 1547,
    ],
  },
};

/** The canonical text of each selected level. */
export function levelsOf(corpus: string, selection: Selection): string[] {
  const sokoban = BUILT_IN.find("sokoban");
  if (!sokoban) throw new Error("the kind sokoban is missing");
  const limits = { puzzlesLeft: Infinity, maxPuzzles: Infinity, maxXmlDepth: 0 };
  return Object.entries(selection).flatMap(([name, numbers]) => {
    const text = readFileSync(join(corpus, "large-test-suite", `${name}.xsb`), "utf8");
    const levels = [...sokoban.parse(textSource(text), limits)].filter((reading) => reading.type === "puzzle");
    return numbers.map((number) => {
      if (number % HELD_OUT_STRIDE === 0) throw new Error(`${name}, level ${number} is held out`);
      return sokoban.print(levels[number - 1].puzzle);
    });
  });
}
