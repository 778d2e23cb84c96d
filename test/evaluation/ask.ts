import type { RawClient } from '../protocol/raw-client.js';
import type { Members } from '../protocol/raw-wire.js';

export const ALL_TIME = { from: '2000-01-01T00:00:00Z', to: '2999-01-01T00:00:00Z' };

const FOUND = 'check agent sender reader contract cause example';

export function evaluate(client: RawClient, scope: Members): Promise<any> {
  const query = `query ($run: ID, $against: ID, $from: DateTime, $to: DateTime) {
    evaluation(run: $run, against: $against, from: $from, to: $to) {
      run against findings { ${FOUND} amount } totals { check amount } changes { ${FOUND} before after }
    }
  }`;
  return client.ask(query, scope);
}

/** As in "RETRIES scorer: intake > scorer job@1 NACK = 2". */
export function lineOf({ check, agent, sender, reader, contract, cause, amount, before, after }: any): string {
  const what = [`${check} ${agent}:`, sender, '>', String(reader), String(contract), cause].filter(Boolean).join(' ');
  return `${what} = ${amount ?? `${before} to ${after}`}`;
}

/** Every finding but the count of handoffs. */
export async function faults(client: RawClient, scope: Members): Promise<string[]> {
  const { findings } = await evaluate(client, scope);
  return findings.filter(({ check }: any) => check !== 'HANDOFFS').map(lineOf);
}

/** A time after all that is in the log, and no later than anything to come. */
export async function watershed(admin: RawClient): Promise<string> {
  const latest = async () => Date.parse((await admin.ask('{ asOf { at } }')).at);
  const before = await latest();
  for (let n = 0; (await latest()) === before; n++) {
    await admin.apply({ agents: [{ name: `tick-${before}-${n}`, team: 'clock' }] });
  }
  return new Date(await latest()).toISOString();
}
