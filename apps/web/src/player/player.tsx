// The controls and the transcript of a replay, for any kind of board.
import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, type LucideIcon, Pause, Play } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";
import { count } from "../lib/format.ts";
import { Notice } from "../ui/states.tsx";
import { type Playback, SPEEDS } from "./use-playback.ts";
import { usePlayerKeys } from "./use-player-keys.ts";

interface PlayerProps {
  playback: Playback;
  /** The steps that Shift and an arrow key stop at, in order, and what they are the end of. */
  stops: { steps: readonly number[]; name: string };
  /** Where the replay stands, in words. */
  status: string;
  /** The solution as written. */
  transcript: ReactNode;
  /** Present for a rejected answer, of which only the legal moves are played. */
  fault?: { at: number | null };
  /** How to read the board. */
  caption?: ReactNode;
  /** The board. */
  children: ReactNode;
}

function Controls({ playback, status }: Pick<PlayerProps, "playback" | "status">): ReactNode {
  const { step, length, playing, speed, seek, toggle, setSpeed } = playback;
  const button = (label: string, Icon: LucideIcon, action: () => void, look = "quiet"): ReactNode => (
    <button type="button" className={`button icon ${look}`} aria-label={label} title={label} onClick={action}>
      <Icon />
    </button>
  );
  return (
    <div className="card-body controls">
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
export function Player({ playback, stops, status, transcript, fault, caption, children }: PlayerProps): ReactNode {
  usePlayerKeys(playback, stops.steps);
  return (
    <section className="card" aria-label="Board">
      <div className="stage" style={{ "--slide": `${playback.slideMs}ms` } as CSSProperties}>
        {children}
        {caption && <p className="hint centred">{caption}</p>}
      </div>
      {playback.length > 0 && (
        <>
          <Controls playback={playback} status={status} />
          <div className="card-body stack snug">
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
        </>
      )}
      {fault && playback.step === playback.length && (
        <div className="card-body stack snug">
          {playback.length === 0 && transcript}
          <Notice tone="warning">
            {fault.at === null
              ? "The answer ends here, unsolved."
              : `The replay stops here: move ${count(fault.at)} fails.`}
          </Notice>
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
  /** The item that the checker refused, from 1. */
  failedAt?: number | null;
}

/** The stretch of a solution around the current move, which is marked. */
export function Transcript({ items, made, separator, span, failedAt }: TranscriptProps): ReactNode {
  const current = made - 1;
  const failed = (failedAt ?? 0) - 1;
  const from = Math.floor(Math.max(made === failed ? failed : current, 0) / span) * span;
  const to = Math.min(from + span, items.length);
  const text = (start: number, end: number): string =>
    Array.from({ length: Math.max(end - start, 0) }, (_, offset) => items[start + offset] + separator).join("");
  const showsFailure = failed >= made && failed < to;
  return (
    <p className="transcript">
      <span className="muted">
        {from > 0 && "… "}
        {text(from, current)}
      </span>
      {current >= 0 && <mark>{items[current]}</mark>}
      {current >= 0 && separator}
      {text(made, showsFailure ? failed : to)}
      {showsFailure && (
        <>
          <mark className="failed">{items[failed]}</mark>
          <s className="muted">{separator + text(failed + 1, to)}</s>
        </>
      )}
      {to < items.length && " …"}
    </p>
  );
}
