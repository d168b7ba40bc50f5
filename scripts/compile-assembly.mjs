// Compiles each assembly/NAME.ts that is named, in the workspace that this is run in, and writes the WebAssembly as the module
// src/generated/NAME-code.ts. The solvers do no I/O, so they could not read it from a file.
//
// The code may use SIMD. It has no garbage collector, and imports its memory as `env.memory`.
import { mkdirSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";

const OPTIONS = ["-O3", "--enable", "simd", "--runtime", "stub", "--noAssert", "--importMemory", "--noExportMemory"];

mkdirSync("src/generated", { recursive: true });
for (const name of process.argv.slice(2)) {
  const source = `assembly/${name}.ts`;
  const { error } = await asc.main([source, "--outFile", `${name}.wasm`, ...OPTIONS], {
    stderr: process.stderr,
    writeFile(_name, binary) {
      // Every program has this code as it starts, and JSON is parsed many times faster than a literal.
      const text = `// Compiled from ${source}.\nexport const CODE: readonly number[] = JSON.parse("[${binary.join(",")}]");\n`;
      writeFileSync(`src/generated/${name}-code.ts`, text);
    },
  });
  if (error) throw error;
}
