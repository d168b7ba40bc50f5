// What clients may know of a kind of puzzle without having its code.
import { z } from "zod";

export const Measure = z.string();
export type Measure = z.infer<typeof Measure>;

export const KindInfo = z.object({
  name: z.string(),
  label: z.string(),
  notations: z.array(z.string()).readonly().describe("The notations that it reads"),
  measures: z.array(Measure).readonly().describe("The lengths of a solution; the first ranks them by default"),
  ruleOptions: z.array(z.string()).readonly().describe("The options that change what counts as a solution"),
  exportFormats: z.array(z.string()).describe("Its own formats, besides jsonl, csv and parquet"),
});
export type KindInfo = z.infer<typeof KindInfo>;
