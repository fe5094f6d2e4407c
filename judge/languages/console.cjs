// Node runs this before each program. Making process.stdout takes a fifth of a short run, so the console
// writes straight to the descriptor until the program asks for that stream. Both write at once, in order.
// Where the console is not made as expected, this changes nothing.
"use strict";

const { writeSync } = require("fs");
const own = console;
const stdout = Object.getOwnPropertyDescriptor(process, "stdout");
const isWorker = process.abort.disabled; // its output goes through the main thread

if (!isWorker && stdout?.get && Object.getOwnPropertyDescriptor(own, "_stdout")?.set) {
  // Or it would make process.stderr, only to learn that there is no terminal.
  const colours = Object.getOwnPropertySymbols(own).find((key) => key.description === "kColorMode");
  if (colours) own[colours] = false;
  const direct = {
    write(text) {
      let written = writeSync(1, text);
      if (written < Buffer.byteLength(text)) {
        for (const bytes = Buffer.from(text); written < bytes.length; ) written += writeSync(1, bytes, written);
      }
    },
    listenerCount: () => 1,
    once() {},
    removeListener() {},
  };
  own._stdout = direct;
  Object.defineProperty(process, "stdout", {
    ...stdout,
    get() {
      Object.defineProperty(process, "stdout", stdout);
      if (own._stdout === direct) own._stdout = undefined; // so it looks for process.stdout, as at first
      return process.stdout;
    },
  });
}
delete require.cache[__filename];
