import type { Command } from 'commander';
import { printJson, print } from './output.js';

export function wantsJson(command: Command): boolean {
  return command.optsWithGlobals<{ json?: true }>().json === true;
}

/** Prints a command's result: as it is under `--json`, and otherwise as `describe` words it. */
export function report<Result>(command: Command, result: Result, describe: (result: Result) => string[]): void {
  if (wantsJson(command)) printJson(result);
  else print(describe(result));
}
