// node test/browser/bytes.js FOLDER...
//
// The playground's sysyc must write what the native one does at -O2. clang builds the one and GCC
// the other, so this also finds passes that depend on the order of a call's arguments. It needs no
// browser, and is quick enough for every program in the folders.
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { callSysyc } from '../../src/views/playground/sysyc.ts';
import { BUILD, sysyc } from './browser.js';

const module = new WebAssembly.Module(readFileSync(join(BUILD, 'wasi/sysyc.wasm')));
const paths = process.argv.slice(2).flatMap((folder) => globSync(join(folder, '*.sy')));
let faults = 0;
for (const path of paths) {
  const source = readFileSync(path, 'utf8');
  const { output } = await callSysyc(module, { source, options: ['-O2'] });
  if (Buffer.concat(output).equals(sysyc(['-O2', '-'], { input: source }))) continue;
  console.log(`${path}: other text`);
  faults++;
}
console.log(`${paths.length} programs, ${faults} faults`);
process.exitCode = faults || !paths.length ? 1 : 0;
