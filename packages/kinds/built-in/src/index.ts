import { klotski } from "@solveyard/klotski";
import { queens } from "@solveyard/queens";
import { sat } from "@solveyard/sat";
import { sokoban } from "@solveyard/sokoban";
import { Registry } from "@solveyard/solver";

/** The kinds that come with Solveyard. Only the entry of a program imports this; all other code is given a registry. */
export const BUILT_IN = new Registry([sokoban, klotski, queens, sat]);
