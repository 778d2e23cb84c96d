import { rmSync } from 'node:fs';
import { text as readAll } from 'node:stream/consumers';
import type { Command } from 'commander';
import { type Enrolment, parseInvitationCode, SpineError } from '#protocol';
import { connect, enrol } from '#sdk';
import { nonEmpty } from '../arguments.js';
import { checkingCall, WrongCall } from '../failure.js';
import { mayHaveCommitted, writeNewKey } from '../new-keys.js';
import { report } from '../report.js';
import { listed } from '../wording.js';

export function join(program: Command): void {
  program
    .command('join')
    .summary("enrol a key with another organisation's hub")
    .description('Makes a key file, or takes up the one that is there, and enrols its public half with an invitation.')
    .argument('<code>', "the invitation's code; - reads it from standard input, which keeps it out of the history")
    .option('--out <file>', 'the key file (default: the file in --key, else <name>.key.json)', nonEmpty)
    .action(run);
}

async function run(given: string, { out }: { out?: string }, command: Command): Promise<void> {
  const code = (given === '-' ? await readAll(process.stdin) : given).trim();
  const invited = parseInvitationCode(code);
  if (!invited)
    throw new WrongCall('This is not the code of an invitation, which is a name, a colon and 43 characters.');
  const { url, key } = command.optsWithGlobals<{ url?: string; key?: string }>();
  const file = out ?? key ?? `${invited.name}.key.json`;

  // The file comes first, so the hub never lists a key that nobody has.
  const created = writeNewKey(file, invited.clientId);
  const options = { url, key: file, retryFor: '0s' };
  try {
    checkingCall(() => connect(options));
    report(command, { ...(await enrol(code, options)), file }, describe);
  } catch (error) {
    if (mayHaveCommitted(error))
      throw new SpineError(error.code, `${error.message} Keep ${file}, and run this command again.`, error.details);
    if (created && (error instanceof SpineError || error instanceof WrongCall)) rmSync(file, { force: true });
    throw error;
  }
}

function describe({ clientId, accessUntil, sends, reads, kid, file }: Enrolment & { file: string }): string[] {
  return [
    `Joined as ${clientId}, until ${accessUntil}.`,
    `It may send ${listed(sends) || 'nothing'}, and read ${listed(reads) || 'nothing'}.`,
    `The key ${kid} is in ${file}. Point SPINE_KEY at it.`,
  ];
}
