// Questions about a puzzle that go beyond solving it. They rest on a kind's optional capabilities.

export { type Labels, labelsOf, NO_LABELS } from "./analyze.ts";
export { breed, missOf, type Recipe } from "./breed.ts";
export { isPlayable, type Playable } from "./oracle.ts";
export { reduce } from "./reduce.ts";
export { STANDING_WORK, type Standing, standingOf } from "./standing.ts";
export { StateSpace } from "./states.ts";
