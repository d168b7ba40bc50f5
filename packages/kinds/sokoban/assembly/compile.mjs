// Compiles the AssemblyScript in this folder, and writes the WebAssembly as a TypeScript module. The solvers do no I/O, so
// they could not read it from a file.
import { mkdirSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";

const OPTIONS = ["-O3", "--enable", "simd", "--runtime", "stub", "--noAssert", "--importMemory", "--noExportMemory"];

let binary;
const { error } = await asc.main(["assembly/matching.ts", "--outFile", "matching.wasm", ...OPTIONS], {
  stderr: process.stderr,
  writeFile(_name, content) {
    binary = content;
  },
});
if (error) throw error;
mkdirSync("src/generated", { recursive: true });
writeFileSync(
  "src/generated/matching-code.ts",
  `// Compiled from assembly/matching.ts.\nexport const MATCHING_CODE: readonly number[] = [${binary.join(",")}];\n`,
);
