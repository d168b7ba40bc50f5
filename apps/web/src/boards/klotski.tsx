// A Klotski board and its replay.
import { type KlotskiCell, type KlotskiPiece, type KlotskiView, klotskiView } from "@solveyard/klotski/view";
import { memo, type ReactNode, useMemo } from "react";
import { count, plural } from "../lib/format.ts";
import { Player, Transcript } from "../player/player.tsx";
import { usePlayback } from "../player/use-playback.ts";
import { Grid, Label, placed } from "./grid.tsx";
import { framesOf } from "./klotski-replay.ts";
import { aroundCells, lookOf } from "./klotski-shapes.ts";
import type { BoardProps } from "./props.ts";

const STEP_MS = 300;
const MOVES_SHOWN = 40;
const CLASSIC_CELL_PX = 84;

const IN_ENGLISH: Record<string, string> = {
  曹操: "Cao Cao",
  关羽: "Guan Yu",
  张飞: "Zhang Fei",
  赵云: "Zhao Yun",
  马超: "Ma Chao",
  黄忠: "Huang Zhong",
  魏延: "Wei Yan",
  姜维: "Jiang Wei",
  马岱: "Ma Dai",
  卒: "Soldier",
};

/** The 4×5 game's frame, which is open below the goal. */
function ClassicFrame({ width, height }: KlotskiView): ReactNode {
  const [left, top, right, bottom] = [-0.16, -0.16, width + 0.16, height + 0.16];
  return (
    <>
      <rect className="floor" x={left} y={top} width={right - left} height={bottom - top} />
      <path className="frame" d={`M.85 ${bottom}H${left}V${top}H${right}V${bottom}H${width - 0.85}`} />
      <Label className="exit" x={width / 2} y={bottom + 0.06} size={0.15}>
        ↓ EXIT ↓
      </Label>
    </>
  );
}

function Walls({ width, height, walls, gates }: KlotskiView): ReactNode {
  return (
    <>
      <rect className="floor" width={width} height={height} rx={0.16} />
      <path className="wall" d={aroundCells(walls, 0, 0.16)} />
      <path className="gate" d={aroundCells(gates, 0.25, 0.1)} />
    </>
  );
}

function Name({ name, cells }: { name: string; cells: KlotskiCell[] }): ReactNode {
  const [first, last] = [cells[0], cells[cells.length - 1]];
  const [x, y] = [(first.column + last.column + 1) / 2, (first.row + last.row + 1) / 2];
  const upright = cells.length === 2 && first.column === last.column;
  const size = cells.length === 4 ? 0.6 : 0.38;
  const lines = upright ? [...name] : [name];
  const half = (lines.length * size * 1.15) / 2;
  return (
    <g transform={`translate(${x} ${y - 0.12})`}>
      {lines.map((line, row) => (
        <Label key={line} lang="zh-Hans" x={0} y={(row + 0.5) * size * 1.15 - half} size={size} fontWeight={600}>
          {line}
        </Label>
      ))}
      <Label x={0} y={half + 0.11} size={cells.length === 4 ? 0.18 : 0.125}>
        {IN_ENGLISH[name]}
      </Label>
    </g>
  );
}

const Piece = memo(({ piece: { cells, name, target } }: { piece: KlotskiPiece }) => {
  const shape = aroundCells(cells, 0.045, 0.12);
  const { row, column } = cells[0];
  const solid = cells.length === 4 && cells[3].row === row + 1 && cells[3].column === column + 1;
  return (
    <>
      <path className="piece-side" d={shape} transform="translate(0 .025)" />
      <path className="piece-top" d={shape} transform="translate(0 -.02)" />
      {name && <Name name={name} cells={cells} />}
      {!name && target && (
        <Label x={column + (solid ? 1 : 0.5)} y={row + (solid ? 1 : 0.5) - 0.04} size={0.6}>
          ★
        </Label>
      )}
    </>
  );
});

function describeAim({ gates }: KlotskiView): string {
  return `The starred piece must reach the dashed area.${gates.length > 0 ? " Only it passes the gate." : ""}`;
}

export default function KlotskiBoard({ text, solution, fault }: BoardProps): ReactNode {
  const view = useMemo(() => klotskiView(text), [text]);
  const frames = useMemo(() => framesOf(text, solution ?? ""), [text, solution]);
  const moves = useMemo(() => solution?.match(/\S+/g) ?? [], [solution]);
  const ends = useMemo(() => [...frames.keys()].filter((at) => frames[at].move !== frames[at + 1]?.move), [frames]);
  const playback = usePlayback(frames.length - 1, STEP_MS);
  const { offsets, move, piece: moved } = frames[playback.step];
  const name = moved === null ? null : view.pieces[moved].name;
  const status = `Move ${count(move)} of ${count(frames[playback.length].move)} · step ${count(playback.step)} of ${count(playback.length)}`;
  return (
    <Player
      playback={playback}
      stops={{ steps: ends, name: "move" }}
      fault={fault}
      status={name ? `${status} · ${IN_ENGLISH[name] ?? name}` : status}
      caption={view.walled && describeAim(view)}
      transcript={<Transcript items={moves} made={move} failedAt={fault?.at} separator=" " span={MOVES_SHOWN} />}
    >
      <Grid
        width={view.width}
        height={view.height}
        margin={view.walled ? 0.1 : 0.36}
        cellPx={view.walled ? undefined : CLASSIC_CELL_PX}
        label={`A board of ${plural(view.pieces.length, "piece")}`}
      >
        {view.walled ? <Walls {...view} /> : <ClassicFrame {...view} />}
        <path className="goal-area" d={aroundCells(view.goals, 0.09, 0.12)} />
        {view.pieces.map((piece, index) => (
          <g
            key={`${piece.cells[0].row},${piece.cells[0].column}`}
            className={`piece slides ${lookOf(piece)}`}
            style={placed([offsets[index].column, offsets[index].row])}
          >
            <Piece piece={piece} />
          </g>
        ))}
      </Grid>
    </Player>
  );
}
