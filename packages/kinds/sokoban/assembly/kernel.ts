// The hot core of the Sokoban searches, in AssemblyScript, which the build compiles to WebAssembly. src/search/kernel.ts runs it.
export { bytesFor, LENGTHS, ORDER, pathLength, reset, setUp, solve } from "./matching";
export { findForcedPushes } from "./pi-corral";
export { FIRST_FREE, REPORT, ROWS } from "./scratch";
export { countCorrals, countShutOut, listMoves, setSquares, setUpSurvey, surveyBytes, take } from "./survey";
