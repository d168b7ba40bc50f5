import { useEffect, useEffectEvent, useState } from "react";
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

  const remember = useEffectEvent((at: number) => url.set({ step: at || null, page: url.get("page") }));
  useEffect(() => {
    if (playing || length === 0) return undefined;
    const timer = setTimeout(() => remember(step), URL_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [playing, step, length]);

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
