import type { Command } from 'commander';
import { checkpoint, key } from './checkpoint.js';
import { exportLog } from './export.js';
import { importLog } from './import.js';
import { recover } from './recover.js';
import { resume } from './resume.js';
import { verify } from './verify.js';

export function audit(program: Command): void {
  const group = program
    .command('audit')
    .summary('export, verify and import the log, and recover from a restore')
    .description('Proves that the log is unchanged, with only a file and a public key.');
  for (const register of [key, checkpoint, exportLog, verify, importLog, recover, resume]) register(group);
}
