import type { CSSProperties, ReactNode } from "react";

const LARGEST_CELL_PX = 64;

export function placed([x, y]: readonly [number, number]): CSSProperties {
  return { transform: `translate(${x}px, ${y}px)` };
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
