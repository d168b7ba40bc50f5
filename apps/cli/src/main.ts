#!/usr/bin/env node
// The entry of the command. Node loads all of a module's imports before it runs any, so the program's is a dynamic one.
import "./head-start.ts";

import("./program.ts");
