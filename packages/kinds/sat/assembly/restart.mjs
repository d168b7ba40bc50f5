// A transform for the compiler, which asconfig.json names. It gives each program the export `restart`, which leaves an
// instance as if it were new: every variable gets its first value again, and the code outside functions runs once more.
// The programs keep nothing in static memory but constants, and take any other memory to hold anything.
export default class Restart {
  afterCompile(module) {
    const { getGlobalInfo, none } = this.binaryen;
    const resets = Array.from({ length: module.getNumGlobals() }, (_, at) => getGlobalInfo(module.getGlobalByIndex(at)))
      .filter(({ mutable }) => mutable)
      .map(({ name, init }) => module.global.set(name, module.copyExpression(init)));
    module.addFunction("restart", none, none, [], module.block(null, [...resets, module.call("~start", [], none)]));
    module.addFunctionExport("restart", "restart");
  }
}
