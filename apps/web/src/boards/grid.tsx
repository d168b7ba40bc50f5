// The frame and the text of a board that is drawn in cells.
import type { CSSProperties, ReactNode, SVGProps } from "react";

const LARGEST_CELL_PX = 64;
const LABEL_PX = 100;

export function placed([x, y]: readonly [number, number]): CSSProperties {
  return { transform: `translate(${x}px, ${y}px)` };
}

type LabelProps = SVGProps<SVGTextElement> & { x: number; y: number; size: number };

/** Text centred on a point. It is set large and scaled down, because browsers misplace type that is under a pixel tall. */
export function Label({ x, y, size, ...text }: LabelProps): ReactNode {
  return <text transform={`translate(${x} ${y}) scale(${size / LABEL_PX})`} fontSize={LABEL_PX} {...text} />;
}

interface GridProps {
  width: number;
  height: number;
  /** In cells, on every side. */
  margin?: number;
  cellPx?: number;
  label: string;
  children: ReactNode;
}

/** A drawing whose unit is one cell, as large as fits. */
export function Grid({ width, height, margin = 0.1, cellPx = LARGEST_CELL_PX, label, children }: GridProps): ReactNode {
  const [across, down] = [width + 2 * margin, height + 2 * margin];
  return (
    <svg
      className="board"
      viewBox={`${-margin} ${-margin} ${across} ${down}`}
      width={across * cellPx}
      role="img"
      aria-label={label}
    >
      {children}
    </svg>
  );
}
