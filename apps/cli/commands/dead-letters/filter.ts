import type { Command } from 'commander';
import { nameSchema } from '#protocol';
import { matching, nonEmpty, oneOf } from '../../arguments.js';

const REASONS = [
  'NO_READER',
  'ATTEMPTS_EXHAUSTED',
  'REJECTED',
  'ERASED',
  'READER_RETIRED',
  'INCOMPATIBLE',
  'KEY_REVOKED',
  'RESTRICTED',
];

export interface Filter {
  sender?: string;
  reader?: string;
  contract?: string;
  reason?: string;
}

export function addFilterOptions(command: Command): Command {
  return command
    .option('--sender <agent>', 'only those from this agent', matching(nameSchema))
    .option('--reader <agent>', 'only those for this agent', matching(nameSchema))
    .option('--contract <name>', 'only those of this contract, with or without a version', nonEmpty)
    .option('--reason <reason>', `only those that died of this: ${REASONS.join(', ')}`, (text) =>
      oneOf(REASONS)(text.toUpperCase().replaceAll('-', '_')),
    );
}

export function isEmpty(filter: Filter): boolean {
  return Object.keys(filter).length === 0;
}
