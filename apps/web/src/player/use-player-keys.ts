// The keys that drive a replay. They work anywhere on the page, except where a control has its own use for them.
import { useEffect, useEffectEvent } from "react";
import { type Playback, SPEEDS } from "./use-playback.ts";

const TAKES_EVERY_KEY = 'input:not([type="range"]), textarea, dialog *';
const TAKES_SPACE = "button, summary";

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

function isForPlayer(event: KeyboardEvent): boolean {
  const target = event.target as HTMLElement;
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches(TAKES_EVERY_KEY)) return false;
  return !(event.key === " " && target.matches(TAKES_SPACE));
}

/**
 * A button keeps the focus after a click, so Space would press it again. One that was reached and pressed by the
 * keyboard, which makes a click with a `detail` of 0, keeps it.
 */
function releaseClicked(event: MouseEvent): void {
  if (event.detail > 0) (event.target as Element).closest<HTMLElement>(TAKES_SPACE)?.blur();
}

/** `stops` are the steps that Shift and an arrow key stop at, in order. */
export function usePlayerKeys(playback: Playback, stops: readonly number[]): void {
  const press = useEffectEvent((event: KeyboardEvent) => {
    if (playback.length === 0 || !isForPlayer(event)) return;
    const action = actionFor(event, playback, stops);
    if (action) event.preventDefault();
    action?.();
  });
  useEffect(() => {
    const listening = new AbortController();
    document.addEventListener("keydown", (event) => press(event), { signal: listening.signal });
    document.addEventListener("click", releaseClicked, { signal: listening.signal });
    return () => listening.abort();
  }, []);
}
