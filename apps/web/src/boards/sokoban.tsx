// A Sokoban level and its replay.
import { BOX, GOAL, type Level, loadLevel, WALL } from "@solveyard/sokoban/level";
import { type CSSProperties, memo, type ReactNode, useMemo } from "react";
import { count, plural } from "../lib/format.ts";
import { Player, Transcript } from "../player/player.tsx";
import { usePlayback } from "../player/use-playback.ts";
import { Grid, placed } from "./grid.tsx";
import { outline } from "./outline.ts";
import type { BoardProps } from "./props.ts";
import { DIRECTIONS, lettersOf, positionAt, timelineOf } from "./sokoban-replay.ts";

const STEP_MS = 160;
const LETTERS_SHOWN = 320;
const DEAD_BOX = "One of the boxes that cannot be solved even alone";
const HATCHING = "M.2 .5l.3 -.3M.2 .8l.6 -.6M.5 .8l.3 -.3";
const BOX_MARKS = {
  crate: "M.27 .25h.46v.46h-.46zl.46 .46m0 -.46l-.46 .46",
  home: "M.32 .49l.13 .13l.24 -.27",
  dead: "M.5 .26v.27m0 .16v.01",
};

function pointOf({ width }: Level, square: number): [number, number] {
  return [square % width, Math.floor(square / width)];
}

const Scenery = memo(({ level, text }: { level: Level; text: string }) => {
  const squares = [...level.squares.keys()];
  const floor = squares.filter((square) => level.squares[square] !== WALL).map((square) => pointOf(level, square));
  // The level counts all that lies outside as wall; the text has just the walls to draw.
  const walls = text
    .split("\n")
    .flatMap((row, y) => [...row].flatMap((symbol, x): [number, number][] => (symbol === "#" ? [[x, y]] : [])));
  const wall = outline(walls, 0.02, 0.16);
  return (
    <>
      <pattern id="tiles" width={2} height={2} patternUnits="userSpaceOnUse">
        <rect className="floor" width={2} height={2} />
        <path className="floor-tile" d="M0 0h1v2h1v-1h-2z" />
      </pattern>
      <pattern id="bricks" width={1} height={1} patternUnits="userSpaceOnUse">
        <rect className="wall" width={1} height={1} />
        <path className="mortar" d="M0 0h1M0 .5h1M0 1h1M.25 0v.5M.75 .5v.5" />
      </pattern>
      <path d={outline(floor, -0.3, 0)} fill="url(#tiles)" />
      <path d={wall} className="wall-side" transform="translate(0 .09)" />
      <path d={wall} fill="url(#bricks)" />
      {squares
        .filter((square) => level.squares[square] & GOAL)
        .map((square) => (
          <g key={square} className="goal" style={placed(pointOf(level, square))}>
            <circle cx={0.5} cy={0.5} r={0.24} />
            <circle cx={0.5} cy={0.5} r={0.07} />
          </g>
        ))}
    </>
  );
});

const Box = memo(({ level, square, dead }: { level: Level; square: number; dead: boolean }) => {
  const home = (level.squares[square] & GOAL) !== 0;
  return (
    <g className={`box slides${dead ? " dead" : home ? " home" : ""}`} style={placed(pointOf(level, square))}>
      {dead && <title>{DEAD_BOX}</title>}
      <rect className="box-side" x={0.1} y={0.16} width={0.8} height={0.78} rx={0.12} />
      <rect className="box-top" x={0.1} y={0.09} width={0.8} height={0.78} rx={0.12} />
      <path d={dead ? BOX_MARKS.dead : home ? BOX_MARKS.home : BOX_MARKS.crate} />
    </g>
  );
});

function Keeper({ style, facing: [dx, dy] }: { style: CSSProperties; facing: [number, number] }): ReactNode {
  return (
    <g className="keeper slides" style={style}>
      <circle className="keeper-side" cx={0.5} cy={0.55} r={0.35} />
      <circle className="keeper-top" cx={0.5} cy={0.49} r={0.35} />
      {[0.38, 0.62].map((x) => (
        <g key={x} transform={`translate(${x + dx * 0.07} ${0.45 + dy * 0.06})`}>
          <circle r={0.09} fill="#fff" />
          <circle cx={dx * 0.035} cy={dy * 0.035} r={0.045} fill="#17233f" />
        </g>
      ))}
    </g>
  );
}

function captionOf({ core, labels }: Pick<BoardProps, "core" | "labels">): string {
  if (core?.length === 1) return "The marked box cannot reach a goal, even with no other box on the board.";
  if (core) return `The ${core.length} marked boxes cannot all reach goals, even with no other box on the board.`;
  if (!labels) return "Looking for spare squares…";
  if (!labels.spare) return "This page ran out of time to find spare squares. “solveyard analyze” looks longer.";
  const fewest = `the fewest pushes, ${count(labels.distance ?? 0)}`;
  if (labels.spare.length === 0) return `No square is spare: a wall on any would change ${fewest}.`;
  const spare = plural(labels.spare.length, "spare square");
  return `${spare}: a wall on any one hatched square would not change ${fewest}.`;
}

export default function SokobanBoard({ text, solution, fault, core, labels }: BoardProps): ReactNode {
  const level = useMemo(() => loadLevel(text), [text]);
  const timeline = useMemo(() => timelineOf(level, solution ?? "", fault?.at), [level, solution, fault?.at]);
  const written = useMemo(() => lettersOf(solution ?? ""), [solution]);
  const stops = useMemo(() => ({ name: "push", steps: timeline.pushes.map(({ step }) => step) }), [timeline]);
  const playback = usePlayback(timeline.letters.length, STEP_MS);
  const { step, length } = playback;
  const { player, boxes, pushes } = positionAt(timeline, step);
  const dead = new Set(core?.map(([row, column]) => row * level.width + column));
  // Such a level is meant to be played with circular=true, of which the labels know nothing.
  const startsSolved = !level.squares.includes(BOX);
  const spare = startsSolved ? null : labels?.spare;
  const home = boxes.filter((square) => level.squares[square] & GOAL).length;
  return (
    <Player
      playback={playback}
      stops={stops}
      fault={fault}
      caption={!startsSolved && captionOf({ core, labels })}
      status={`Move ${count(step)} of ${count(length)} · push ${count(pushes)} of ${count(timeline.pushes.length)}`}
      transcript={<Transcript items={written} made={step} failedAt={fault?.at} separator="" span={LETTERS_SHOWN} />}
    >
      <Grid
        width={level.width}
        height={level.height}
        label={`${home} of ${plural(boxes.length, "box", "boxes")} on goals`}
      >
        <Scenery level={level} text={text} />
        {spare?.map(([row, column]) => (
          <path key={`${row},${column}`} className="spare" d={HATCHING} style={placed([column, row])} />
        ))}
        {timeline.boxes.map((start, box) => (
          <Box key={start} level={level} square={boxes[box]} dead={dead.has(start)} />
        ))}
        <Keeper
          style={placed(pointOf(level, player))}
          facing={DIRECTIONS[timeline.letters[step - 1]?.toLowerCase()] ?? [0, 0]}
        />
      </Grid>
    </Player>
  );
}
