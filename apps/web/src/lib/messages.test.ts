import { expect, test } from "vitest";
import { withLabels, worded } from "./messages.ts";

const LABELS = { tags: "Tags", timeLimitMs: "CPU time", "sweep.noise": "Values of noise", revision: "Revision" };

test.each([
  [
    "timeLimitMs must be at most a day; tags.0 is too long",
    "CPU time must be at most a day; item 1 of Tags is too long",
  ],
  ["sweep.noise must not be empty", "Values of noise must not be empty"],
  ["revisions.2 is too long", "item 3 of Revision is too long"],
  ['option "restartAfter" must be a number', "Restart after must be a number"],
  ["there are no tags here", "there are no tags here"],
])("%s takes the form's labels", (message, expected) => {
  expect(withLabels(message, (name) => LABELS[name])).toBe(expected);
});

test.each([
  ["say which with --symbols, or give --notation sok", "Say which with “Symbols”, or give “Notation: sok”"],
  [
    "read as Klotski (--kind klotski), or name the --notation",
    "Read as Klotski (“Kind: klotski”), or name the “Notation”",
  ],
  ["give --encoding utf-16", "Give “Encoding: utf-16”"],
  ["--option circular=true demands a push", "The option “Circular: true” demands a push"],
  ["start it with --kinds FILE", "Start it with --kinds FILE"],
])("%s names fields in place of flags", (message, expected) => {
  expect(worded(message)).toBe(expected);
});
