#!/usr/bin/env node
import { reportFailure } from './failure.js';
import { outputFlushed } from './output.js';
import { createProgram } from './program.js';
import { optimiseWasmLate } from './v8-flags.js';

optimiseWasmLate();

// From the arguments themselves, since a wrong call may end their parsing before `--json`.
const json = process.argv.includes('--json');

process.on('uncaughtException', (error) => process.exit(reportFailure(error, { json })));
// A reader that has seen enough, as `head` soon has, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  process.exit(error.code === 'EPIPE' ? process.exitCode : reportFailure(error, { json: false }));
});

try {
  const program = await createProgram(process.argv.slice(2));
  await program.parseAsync();
} catch (error) {
  process.exitCode = reportFailure(error, { json });
}

// A module that was loaded as a manifest may have left a timer or a connection open.
await outputFlushed();
process.exit();
