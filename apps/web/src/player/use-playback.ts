// The state of a replay: its step, its speed and whether it is playing.
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { useUrlState } from "../lib/url-state.ts";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 16, 64];

/** Browsers limit how often a page may rewrite its URL. */
const URL_PAUSE_MS = 300;

export interface Playback {
  /** How many steps have been made, from 0 to `length`. */
  step: number;
  length: number;
  playing: boolean;
  speed: number;
  /** How long a piece should take to slide to its place. */
  slideMs: number;
  /** Pauses at a step. */
  seek(step: number): void;
  toggle(): void;
  setSpeed(speed: number): void;
}

/** Keeps the address and the replay at one step, whichever of the two moves. */
function useStepInAddress(step: number, resting: boolean, jump: (step: number) => void): void {
  const url = useUrlState();
  const named = Number(url.get("step")) || 0;
  /** The step that the address was last known to hold. Any other step there has come from a link or from Back. */
  const agreed = useRef(named);
  const follow = useEffectEvent(jump);
  const write = useEffectEvent((at: number = step) => {
    if (at === agreed.current) return;
    agreed.current = at;
    url.adjust({ step: at || null });
  });
  useEffect(() => {
    if (named === agreed.current) return;
    agreed.current = named;
    follow(named);
  }, [named]);
  useEffect(() => {
    if (!resting) return undefined;
    const timer = setTimeout(() => write(step), URL_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [resting, step]);
  useEffect(() => {
    // A click may copy the address or leave it, so the address catches up first.
    const listening = new AbortController();
    document.addEventListener("click", () => write(), { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
}

/** Plays `length` steps, each taking `stepMs` at normal speed. A paused position is kept in the URL. */
export function usePlayback(length: number, stepMs: number): Playback {
  const url = useUrlState();
  const clamp = (step: number): number => Math.min(Math.max(Math.trunc(step) || 0, 0), length);
  const [{ step, slides }, setPosition] = useState({ step: clamp(Number(url.get("step"))), slides: false });
  const [started, setStarted] = useState(false);
  const [speed, setSpeed] = useState(1);
  const playing = started && step < length;

  useEffect(() => {
    if (!playing) return undefined;
    const start = performance.now();
    let made = 0;
    let frame = requestAnimationFrame(function advance() {
      const due = Math.ceil(((performance.now() - start) * speed) / stepMs) - made;
      made += due;
      if (due > 0) setPosition((last) => ({ step: Math.min(last.step + due, length), slides: due === 1 }));
      frame = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(frame);
  }, [playing, speed, stepMs, length]);

  useStepInAddress(step, length > 0 && !playing, (wanted) => {
    setStarted(false);
    setPosition({ step: clamp(wanted), slides: false });
  });

  return {
    step,
    length,
    playing,
    speed,
    // After a jump, a straight slide would take pieces through walls.
    slideMs: slides ? stepMs / (playing ? speed : 1.5) : 0,
    seek(wanted): void {
      setStarted(false);
      setPosition({ step: clamp(wanted), slides: Math.abs(clamp(wanted) - step) === 1 });
    },
    toggle(): void {
      if (step === length) setPosition({ step: 0, slides: false });
      setStarted(!playing);
    },
    setSpeed,
  };
}
