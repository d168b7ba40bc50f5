// A model of a small disk. Loaded into a command with --require, it has as many megabytes free as the file MODEL_FREE_MB
// says, and with none it refuses what the database writes. With MODEL_SUSPEND, a process suspends itself in its first copy.
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");

const { MODEL_FREE_MB, MODEL_SUSPEND } = process.env;
const { writeSync } = fs;
const { cp } = fs.promises;
const STANDARD_ERROR = 2;

if (MODEL_FREE_MB) {
  const freeMb = () => Number.parseInt(fs.readFileSync(MODEL_FREE_MB, "utf8"), 10);
  fs.statfsSync = () => ({ bavail: freeMb(), bsize: 1024 * 1024 });
  fs.writeSync = (descriptor, ...rest) => {
    if (descriptor <= STANDARD_ERROR || freeMb() !== 0) return writeSync(descriptor, ...rest);
    throw Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC", errno: -28 });
  };
}

if (MODEL_SUSPEND) {
  fs.promises.cp = (...given) => {
    if (fs.existsSync(MODEL_SUSPEND)) return cp(...given);
    fs.writeFileSync(MODEL_SUSPEND, "");
    process.kill(process.pid, "SIGSTOP");
    return cp(...given);
  };
}

syncBuiltinESMExports();
