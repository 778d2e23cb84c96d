import type { Command } from 'commander';
import { describeFinding, type Verdict, Verification } from '#verifier';
import { existingPath } from '../../arguments.js';
import { EXIT } from '../../failure.js';
import { report } from '../../report.js';
import { keepHeapSmall } from '../../v8-flags.js';
import { count } from '../../wording.js';
import { KEY_OPTION, readCheckpoint, readExport, requireFile, verifierKeyOf } from './inputs.js';

export function verify(group: Command): void {
  group
    .command('verify')
    .summary('check an export, with no hub')
    .description(
      'Checks every entry, seal and body of an export against its signed checkpoint. It exits 1 on a finding.',
    )
    .argument('<file>', 'an export', existingPath)
    .option(...KEY_OPTION)
    .option('--since <file>', 'an earlier checkpoint or export, which the log must extend', existingPath)
    .configureHelp({ showGlobalOptions: false })
    .addHelpText('after', '\nWith --json, it prints the verdict as JSON.')
    .action(run);
}

async function run(file: string, flags: { since?: string }, command: Command): Promise<void> {
  keepHeapSmall();
  requireFile(file);
  const key = verifierKeyOf(command);
  const since = flags.since === undefined ? undefined : await readCheckpoint(flags.since);
  const verification = new Verification({ key, since });
  for await (const chunk of readExport(file, 'Verifying')) verification.read(chunk);
  const verdict = verification.finish();

  if (!verdict.verified) process.exitCode = EXIT.refused;
  report(command, verdict, () => (verdict.verified ? describeSuccess(verdict, since?.size) : describeFailure(verdict)));
}

function describeSuccess(verdict: Verdict, since: number | undefined): string[] {
  const { scope, namespace, checkpoint, entries, messages, gatewayAttested, seals, bodies, restores } = verdict;
  return [
    `Verified ${count(entries, 'event')} of the namespace ${namespace}, with ${count(messages, 'message')} under ${count(seals, 'seal')}.`,
    ...(gatewayAttested > 0
      ? [`Gateways:   ${count(gatewayAttested, 'message')} gateway-attested, under the hub's key and not the sender's`]
      : []),
    `Bodies:     ${bodies.present} present, ${bodies.erased} erased on the record`,
    `Checkpoint: ${checkpoint?.size} events, root ${checkpoint?.root}`,
    ...(since === undefined ? [] : [`It extends the earlier checkpoint of ${count(since, 'event')}.`]),
    ...restores.map(
      ({ epoch, position }) => `The database was restored: epoch ${epoch} began at position ${position}.`,
    ),
    ...(scope === 'bundle'
      ? ['This is a bundle. It proves that its events are in the log, and nothing about the others.']
      : []),
  ];
}

function describeFailure({ findings, findingCount }: Verdict): string[] {
  const unlisted = findingCount - findings.length;
  return [
    `The export does not verify. It has ${count(findingCount, 'finding')}:`,
    ...findings.map((finding) => `  ${describeFinding(finding)}`),
    ...(unlisted > 0 ? [`  … and ${unlisted} more.`] : []),
  ];
}
