// A model of a disk that keeps only what was flushed. Loaded into a server with --require, it records each file's bytes
// and each folder's names at every fsync, by inode. `afterPowerCut` builds the folder that such a disk would hold.
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const { join } = require("node:path");

function listing(folder) {
  return fs.readdirSync(folder).flatMap((name) => {
    const found = fs.statSync(join(folder, name), { throwIfNoEntry: false });
    return found ? [{ name, inode: found.ino, isFolder: found.isDirectory() }] : [];
  });
}

function record(disk, descriptor) {
  const [path, found] = [`/proc/self/fd/${descriptor}`, fs.fstatSync(descriptor)];
  const partial = join(disk, "partial");
  if (found.isDirectory()) fs.writeFileSync(partial, JSON.stringify(listing(path)));
  else fs.copyFileSync(path, partial);
  fs.renameSync(partial, join(disk, String(found.ino)));
}

function rebuild(disk, inode, target) {
  fs.mkdirSync(target, { recursive: true });
  const recorded = (number) => fs.existsSync(join(disk, String(number)));
  for (const entry of recorded(inode) ? JSON.parse(fs.readFileSync(join(disk, String(inode)), "utf8")) : []) {
    const path = join(target, entry.name);
    if (entry.isFolder) rebuild(disk, entry.inode, path);
    else fs.writeFileSync(path, recorded(entry.inode) ? fs.readFileSync(join(disk, String(entry.inode))) : "");
  }
}

exports.afterPowerCut = (disk, folder, target) => rebuild(disk, fs.statSync(folder).ino, target);

if (process.env.MODEL_DISK) {
  fs.fsyncSync = (descriptor) => record(process.env.MODEL_DISK, descriptor);
  syncBuiltinESMExports();
}
