import type { Command } from 'commander';
import { nonEmpty, wholeNumber } from '../../arguments.js';
import { hubClient } from '../../hub-client.js';
import { report } from '../../report.js';
import { table } from '../../table.js';
import { describeConfirmations, nameOf, readVersions, type Version, VERSION_FIELDS } from './versions.js';

const PROPOSALS = `query ($first: Int!, $after: Position) {
  versions: proposals(first: $first, after: $after) { ${VERSION_FIELDS} }
}`;

export function proposals(records: Command): void {
  records
    .command('proposals')
    .summary('list the canonical entries that wait to be confirmed')
    .description('Lists the open proposals, oldest first. An agent gets those of the records that it may write.')
    .option('--limit <count>', 'stop after this many', wholeNumber(1))
    .action(list);
  for (const [verb, summary, description] of [
    ['confirm', 'vouch for a proposal', "It takes an approver of the owner, or another of the record's writers."],
    ['reject', 'turn a proposal down, for good', 'It takes an approver of the owner, or the proposer.'],
  ] as const) {
    records
      .command(verb)
      .summary(summary)
      .description(`Records your answer, with your name and reason. ${description}`)
      .argument('<id>', 'an id from spine records proposals', nonEmpty)
      .requiredOption('--reason <text>', 'why', nonEmpty)
      .action((id: string, { reason }: { reason: string }, command: Command) => answer(verb, { id, reason }, command));
  }
}

async function list({ limit }: { limit?: number }, command: Command): Promise<void> {
  report(command, await readVersions(hubClient(command), PROPOSALS, {}, limit), describeAll);
}

function describeAll(open: readonly Version[]): string[] {
  if (open.length === 0) return ['No proposal waits.'];
  const rows = table(open, {
    id: ({ id }) => id,
    version: ({ version }) => version,
    proposer: ({ writer }) => writer,
    proposed: ({ at }) => at,
    confidence: ({ confidence }) => confidence,
    confirmed: ({ confirmedBy, confirmations }) => `${confirmedBy.length} of ${confirmations}`,
    name: nameOf,
  });
  return [...rows, '', 'Read one with spine records show ID, then use spine records confirm or spine records reject.'];
}

async function answer(verb: 'confirm' | 'reject', variables: object, command: Command): Promise<void> {
  const mutation = `mutation ($id: ID!, $reason: String!) {
    proposal: ${verb}Proposal(id: $id, reason: $reason) { ${VERSION_FIELDS} }
  }`;
  const { proposal } = await hubClient(command).request<{ proposal: Version }>(mutation, variables);
  report(command, proposal, describeAnswered);
}

function describeAnswered(proposal: Version): string[] {
  const { id, state, version } = proposal;
  if (state === 'PROPOSED') return [`${id} still waits. It is confirmed by ${describeConfirmations(proposal)}.`];
  return [state === 'REJECTED' ? `${id} is rejected.` : `${id} is accepted, as version ${version}.`];
}
