import { generateLevels } from "../../bench/levels.ts";

export const ONE_PUSH = "#####\n#@$.#\n#####\n";
export const CORNERED = "#####\n#$ .#\n# @ #\n#####\n";
export const NO_PLAYER = "#####\n# $.#\n#####\n";

/** An open hall, where `bfs` runs into any limit. */
export const ENDLESS = `################
#@             #
# $ $ $ $ $ $  #
#              #
# $ $ $ $ $ $  #
#              #
#              #
#              #
# ............ #
################
`;

export function easyLevels(count: number): string {
  return [...generateLevels(count)].join("");
}

export function fileOf(...levels: string[]): string {
  return levels.join("\n");
}
