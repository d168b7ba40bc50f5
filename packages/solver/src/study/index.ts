// Questions about a puzzle that go beyond solving it. They rest on a kind's optional capabilities.

export { isPlayable, type Playable } from "./oracle.ts";
export { STANDING_WORK, type Standing, standingOf } from "./standing.ts";
