import { klotski } from "@solveyard/klotski";
import { sokoban } from "@solveyard/sokoban";
import { textSource } from "@solveyard/solver";
import { expect, test } from "vitest";

const LIMITS = { puzzlesLeft: 1, maxPuzzles: 1, maxXmlDepth: 1 };
const shape = (kind, rows) => kind.shape([...kind.parse(textSource(rows.join("\n")), LIMITS)][0].puzzle);
const mirrored = (rows) => rows.map((row) => [...row].reverse().join(""));
const turned = (rows) =>
  [...rows[0]].map((_, column) =>
    rows
      .map((row) => row[column])
      .reverse()
      .join(""),
  );

function imagesOf(rows) {
  const turns = [rows, turned(rows), turned(turned(rows)), turned(turned(turned(rows)))];
  return [...turns, ...turns.map(mirrored)];
}

test.each([
  [sokoban, ["#######", "#@ $ .#", "#  ####", "#######"]],
  [sokoban, ["#####", "#@$.#", "#  ##", "# ###", "#####"]],
  [klotski, ["######", "#*aa.#", "#b  c#", "##-###"]],
])("every image of a board has its shape (%#)", (kind, rows) => {
  expect(new Set(imagesOf(rows).map((image) => shape(kind, image))).size).toBe(1);
});

test("the player counts only by the squares within reach", () => {
  const [here, near, beyond] = ["#@ $ .#", "# @$ .#", "#  $@.#"].map((row) =>
    shape(sokoban, ["#######", row, "#######"]),
  );
  expect(near).toBe(here);
  expect(beyond).not.toBe(here);
});

test("a 4×5 layout has the shape of its mirror image, and not of one upside down or otherwise divided", () => {
  const layout = ["BCDE", "AAFE", "AAFG", "HIIG", "JJ.."];
  expect(shape(klotski, mirrored(layout))).toBe(shape(klotski, layout));
  expect(shape(klotski, layout.toReversed())).not.toBe(shape(klotski, layout));
  expect(shape(klotski, ["BBDE", ...layout.slice(1)])).not.toBe(shape(klotski, layout));
});
