import type { Command } from 'commander';
import { DEAD_REASONS, nameSchema } from '#protocol';
import { matching, nonEmpty, oneOf } from '../../arguments.js';

export interface Filter {
  sender?: string;
  reader?: string;
  contract?: string;
  cause?: string;
}

export function addFilterOptions(command: Command): Command {
  return command
    .option('--sender <agent>', 'only those from this agent', matching(nameSchema))
    .option('--reader <agent>', 'only those for this agent', matching(nameSchema))
    .option('--contract <name>', 'only those of this contract, with or without a version', nonEmpty)
    .option('--cause <cause>', `only those that died of this: ${DEAD_REASONS.join(', ')}`, (text) =>
      oneOf(DEAD_REASONS)(text.toUpperCase().replaceAll('-', '_')),
    );
}

export function isEmpty(filter: Filter): boolean {
  return Object.keys(filter).length === 0;
}

/** The hub's `reason` is `--cause` here, since `--reason` is free text in every other command. */
export function asInput({ cause, ...filter }: Filter): object {
  return { ...filter, reason: cause };
}
