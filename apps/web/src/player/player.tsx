import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, type LucideIcon, Pause, Play } from "lucide-react";
import { type CSSProperties, type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { type Playback, SPEEDS } from "./use-playback.ts";

interface PlayerProps {
  playback: Playback;
  /** The steps that Shift and an arrow key stop at, in order, and what they are the end of. */
  stops: { steps: readonly number[]; name: string };
  /** Where the replay stands, in words. */
  status: string;
  /** The solution as written. */
  transcript: ReactNode;
  /** How to read the board. */
  caption?: ReactNode;
  /** The board. */
  children: ReactNode;
}

function actionFor(event: KeyboardEvent, playback: Playback, stops: readonly number[]): (() => void) | undefined {
  const { step, length, speed, seek, toggle, setSpeed } = playback;
  const shift = (by: number): void => setSpeed(SPEEDS[SPEEDS.indexOf(speed) + by] ?? speed);
  const actions: Record<string, () => void> = {
    ArrowLeft: () => seek(event.shiftKey ? (stops.findLast((stop) => stop < step) ?? 0) : step - 1),
    ArrowRight: () => seek(event.shiftKey ? (stops.find((stop) => stop > step) ?? length) : step + 1),
    Home: () => seek(0),
    End: () => seek(length),
    " ": toggle,
    "+": () => shift(1),
    "=": () => shift(1),
    "-": () => shift(-1),
  };
  return actions[event.key];
}

/** The keys work in the player and while nothing has the focus, but never in place of a control's own. */
function isForPlayer(event: KeyboardEvent, player: HTMLElement | null): boolean {
  const target = event.target as HTMLElement;
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("select")) return false;
  if (event.key === " " && target.matches("button")) return false;
  return target.matches("body, main") || player?.contains(target) === true;
}

function Controls({ playback, status }: Pick<PlayerProps, "playback" | "status">): ReactNode {
  const { step, length, playing, speed, seek, toggle, setSpeed } = playback;
  const button = (label: string, Icon: LucideIcon, action: () => void, look = "quiet"): ReactNode => (
    <button type="button" className={`button icon ${look}`} aria-label={label} title={label} onClick={action}>
      <Icon />
    </button>
  );
  return (
    <div className="controls">
      <div className="transport">
        {button("To the start", ChevronFirst, () => seek(0))}
        {button("Step back", ChevronLeft, () => seek(step - 1))}
        {button(playing ? "Pause" : "Play", playing ? Pause : Play, toggle, "primary round")}
        {button("Step forward", ChevronRight, () => seek(step + 1))}
        {button("To the end", ChevronLast, () => seek(length))}
      </div>
      <input
        type="range"
        aria-label="Position in the solution"
        aria-valuetext={status}
        min={0}
        max={length}
        value={step}
        onChange={({ target }) => seek(target.valueAsNumber)}
      />
      <select aria-label="Speed" value={speed} onChange={({ target }) => setSpeed(Number(target.value))}>
        {SPEEDS.map((choice) => (
          <option key={choice} value={choice}>
            {choice}×
          </option>
        ))}
      </select>
    </div>
  );
}

/** A board, and the controls that replay a solution on it if there are steps to play. */
export function Player({ playback, stops, status, transcript, caption, children }: PlayerProps): ReactNode {
  const frame = useRef<HTMLElement>(null);
  const press = useEffectEvent((event: KeyboardEvent) => {
    if (playback.length === 0 || !isForPlayer(event, frame.current)) return;
    const action = actionFor(event, playback, stops.steps);
    if (action) event.preventDefault();
    action?.();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => press(event);
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, []);
  return (
    <section className="card" aria-label="Board" ref={frame}>
      <div className="stage" style={{ "--slide": `${playback.slideMs}ms` } as CSSProperties}>
        {children}
        {caption && <p className="hint centred">{caption}</p>}
      </div>
      {playback.length > 0 && (
        <div className="card-body stack snug">
          <Controls playback={playback} status={status} />
          <div className="row spread">
            <output aria-live={playback.playing ? "off" : "polite"}>{status}</output>
            <p className="hint wide">
              <kbd>Space</kbd> play <kbd>←</kbd>
              <kbd>→</kbd> step <kbd>Shift</kbd> by {stops.name} <kbd>+</kbd>
              <kbd>−</kbd> speed
            </p>
          </div>
          {transcript}
        </div>
      )}
    </section>
  );
}

interface TranscriptProps {
  items: ArrayLike<string>;
  /** How many of the items have been begun. */
  made: number;
  separator: string;
  /** How many items to show at once. */
  span: number;
}

/** The stretch of a solution around the current move, which is marked. */
export function Transcript({ items, made, separator, span }: TranscriptProps): ReactNode {
  const current = made - 1;
  const from = Math.floor(Math.max(current, 0) / span) * span;
  const to = Math.min(from + span, items.length);
  const text = (start: number, end: number): string =>
    Array.from({ length: Math.max(end - start, 0) }, (_, offset) => items[start + offset] + separator).join("");
  return (
    <p className="transcript">
      <span className="muted">
        {from > 0 && "… "}
        {text(from, current)}
      </span>
      {current >= 0 && <mark>{items[current]}</mark>}
      {current >= 0 && separator}
      {text(made, to)}
      {to < items.length && " …"}
    </p>
  );
}
