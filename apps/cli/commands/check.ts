import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import type { Plan } from '#protocol';
import { each, nonEmpty } from '../arguments.js';
import { EXIT, WrongCall } from '../failure.js';
import { hubClient } from '../hub-client.js';
import { loadManifest } from '../manifest/index.js';
import { describePlan, planOffline } from '../plan/index.js';
import { report } from '../report.js';

interface Options {
  offline?: true;
  base?: string;
}

export function check(program: Command): void {
  program
    .command('check')
    .summary('show what a manifest would change and break')
    .description(
      'Shows what spine apply would change, and whom that would break. It changes nothing, and exits 1 on a break.',
    )
    .argument('<file...>', 'YAML, JSON, a folder of them, or a module that exports SDK declarations', each(nonEmpty))
    .option('--offline', 'use no hub and no key: the files are the whole registry')
    .option('--base <ref>', 'take the same paths at this git ref as what is registered; implies --offline', nonEmpty)
    .action(run);
}

async function run(files: string[], { offline, base }: Options, command: Command): Promise<void> {
  // Against a base, a path may be one that the change deletes.
  const absent = base === undefined ? files.find((file) => !existsSync(file)) : undefined;
  if (absent !== undefined) throw new WrongCall(`There is no such file or folder: ${absent}`);

  const plan = await (offline || base !== undefined ? planOffline(files, base) : planOnHub(files, command));
  report(command, plan, describePlan);
  if (plan.breaks.length > 0) process.exitCode = EXIT.refused;
}

async function planOnHub(files: readonly string[], command: Command): Promise<Plan> {
  const loaded = await loadManifest(files);
  try {
    const plan = await hubClient(command).check(loaded.input);
    return { ...plan, warnings: [...loaded.warnings, ...plan.warnings] };
  } catch (error) {
    throw loaded.located(error);
  }
}
