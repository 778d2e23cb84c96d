import type { Command } from 'commander';
import { contractRefSchema, LIMITS } from '#protocol';
import { readTextFile } from '#sdk';
import { existingPath, matching, wholeNumber } from '../arguments.js';
import { checkingCall, WrongCall } from '../failure.js';
import { printError } from '../output.js';
import { report } from '../report.js';
import { stopSignal } from '../stop-signal.js';

interface Flags {
  concurrency: number;
  credentialFile?: string;
}

export function bridge(program: Command): void {
  program
    .command('bridge')
    .summary('let an A2A agent serve a contract')
    .description(
      "Serves a task's contract as the key's agent, by handing each task to an A2A agent. " +
        'A credential for that agent comes from SPINE_BRIDGE_CREDENTIAL, or from a file.',
    )
    .argument('<contract>', 'the task to serve, as name@version', matching(contractRefSchema))
    .argument('<address>', "the A2A agent's address, or that of its card")
    .option('--concurrency <count>', 'how many tasks it has at once', wholeNumber(1, LIMITS.leasesPerCall.max), 8)
    .option('--credential-file <file>', 'holds its token or API key, and is read for each request', existingPath)
    .action(run);
}

async function run(contract: string, address: string, flags: Flags, command: Command): Promise<void> {
  const { url, key = process.env.SPINE_KEY } = command.optsWithGlobals<{ url?: string; key?: string }>();
  if (!key) throw new WrongCall("A bridge acts as an agent. Pass that agent's key with --key, or set SPINE_KEY.");
  const card = cardUrl(address);
  const credential = (): string | undefined => readCredential(flags.credentialFile);
  checkingCall(credential);

  // On demand, so that no other command waits for the A2A library to load.
  const { openBridge } = await import('../bridge/open.js');
  const { agent, remote } = await openBridge({
    hub: { url, key },
    contract,
    card,
    credential,
    concurrency: flags.concurrency,
    warn: (text) => printError([text]),
  });
  report(command, { agent: agent.name, contract, remote }, () => [
    `${agent.name} hands ${contract} to ${remote.name} at ${remote.url}.`,
  ]);
  // The agent drains on the first signal. Under npm a second one follows at once, and must not cut that short.
  stopSignal();
  await agent.run();
}

/** No error here repeats the address, which may hold a secret. */
function cardUrl(address: string): URL {
  const url = URL.parse(address);
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw new WrongCall("The A2A agent's address must start with http:// or https://.");
  }
  if (url.username || url.password) {
    throw new WrongCall('Keep credentials out of the address. Use SPINE_BRIDGE_CREDENTIAL or --credential-file.');
  }
  if (!url.pathname.endsWith('.json')) url.pathname = `${url.pathname.replace(/\/$/, '')}/.well-known/agent-card.json`;
  return url;
}

function readCredential(file: string | undefined): string | undefined {
  const credential = (file === undefined ? process.env.SPINE_BRIDGE_CREDENTIAL : readTextFile(file))?.trim();
  // `fetch` would refuse it too, and quote it in doing so.
  if (credential === undefined || /^[ -~]+$/.test(credential)) return credential;
  throw new Error(`${file ?? 'SPINE_BRIDGE_CREDENTIAL'} must hold one line of ASCII: the token or the API key alone.`);
}
