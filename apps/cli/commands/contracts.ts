import type { Command } from 'commander';
import { contractRef, nameSchema } from '#protocol';
import { matching } from '../arguments.js';
import { amountOf, type Budget, BUDGET_FIELDS, LIMITS, nameOf } from '../budget.js';
import { type Circle, describeCircle } from '../circle.js';
import { factLines } from '../facts.js';
import { WrongCall } from '../failure.js';
import { hubClient } from '../hub-client.js';
import { askAt, atOption, isAboutThePast } from '../moment.js';
import { describePeriod, parseSince } from '../period.js';
import { report } from '../report.js';
import { describeStatus, type Status, STATUS_FIELDS } from '../status.js';
import { table } from '../table.js';
import { duration } from '../wording.js';

const CONTRACTS = `{
  contracts {
    name version owner ${STATUS_FIELDS} leaseMs timeoutMs attempts backoffMs requireReader schema
    reply conditions deadlineMs escalate { agent team } ordered retentionMs budget ${BUDGET_FIELDS}
    citations evaluators { agents teams } requireVerdict confirmations
  }
}`;
const VERSIONS = `query ($name: String!, $from: DateTime!) {
  versions(name: $name, from: $from) {
    contract ${STATUS_FIELDS} senders readers { agent as waivedUntil } messages lastSentAt queued
  }
}`;
const DEFAULT_SINCE = '7d';

interface Contract extends Status {
  name: string;
  version: number;
  owner: string;
  leaseMs: number;
  timeoutMs: number;
  attempts: number;
  backoffMs: number;
  requireReader: boolean;
  reply: string | null;
  conditions: Record<string, string>;
  deadlineMs: number | null;
  retentionMs: number | null;
  escalate: { agent: string | null; team: string | null } | null;
  ordered: boolean;
  budget: Budget | null;
  citations: string[];
  evaluators: Circle | null;
  requireVerdict: boolean;
  confirmations: number | null;
}

interface VersionUse extends Status {
  contract: string;
  senders: string[];
  readers: { agent: string; as: string; waivedUntil: string | null }[];
  messages: number;
  lastSentAt: string | null;
  queued: number;
}

export function contracts(program: Command): void {
  program
    .command('contracts')
    .summary('list the contracts, or show who uses each version of one')
    .description('Lists every version of every contract, with its terms. With --json, the schemas too.')
    .argument('[name]', 'show the use of each version of this contract instead', matching(nameSchema))
    .option('--since <duration>', `with a name, how far back to count messages (default: ${DEFAULT_SINCE})`, (text) =>
      parseSince(text),
    )
    .addOption(atOption())
    .action(run);
}

async function run(name: string | undefined, { since }: { since?: Date }, command: Command): Promise<void> {
  if (name !== undefined && isAboutThePast(command))
    throw new WrongCall('--at lists every contract. Leave out the name.');
  if (name !== undefined) return showUse(name, since ?? parseSince(DEFAULT_SINCE), command);
  if (since) throw new WrongCall("--since needs a contract's name.");
  report(command, (await askAt<{ contracts: Contract[] }>(command, CONTRACTS)).contracts, describe);
}

async function showUse(name: string, from: Date, command: Command): Promise<void> {
  const { versions } = await hubClient(command).request<{ versions: VersionUse[] }>(VERSIONS, { name, from });
  report(command, { from, versions }, () => [
    `Messages are counted ${describePeriod({ from })}.`,
    ...versions.flatMap(describeUse),
  ]);
}

function describeUse(version: VersionUse): string[] {
  const { contract, senders, readers, messages, lastSentAt, queued } = version;
  const reading = readers.map(({ agent, as, waivedUntil }) => {
    const waiver = waivedUntil ? `, waived until ${waivedUntil}` : '';
    return as === contract ? agent : `${agent} (as ${as}${waiver})`;
  });
  return [
    '',
    `${contract} is ${describeStatus(version)}`,
    `  Senders:   ${senders.join(', ') || 'none'}`,
    `  Readers:   ${reading.join(', ') || 'none'}`,
    `  Messages:  ${messages}${lastSentAt ? `, the last at ${lastSentAt}` : ''}`,
    `  Queued:    ${queued}`,
  ];
}

function describe(all: readonly Contract[]): string[] {
  if (all.length === 0) return ['No contracts are registered. Register some with spine apply.'];
  const rows = table(all, {
    contract: contractRef,
    owner: ({ owner }) => owner,
    lease: ({ leaseMs }) => duration(leaseMs),
    timeout: ({ timeoutMs }) => duration(timeoutMs),
    attempts: ({ attempts }) => attempts,
    backoff: ({ backoffMs }) => duration(backoffMs),
    reader: ({ requireReader }) => (requireReader ? 'required' : 'optional'),
    status: describeStatus,
  });
  return [...rows, ...all.flatMap(describeRareTerms)];
}

/** Most contracts have none of these, so they get no columns. */
function describeRareTerms(contract: Contract): string[] {
  const { reply, conditions, deadlineMs, escalate, ordered, retentionMs, budget } = contract;
  const line = [escalate?.agent, escalate?.team && `the team ${escalate.team}`].filter(Boolean);
  const limits = LIMITS.flatMap((limit) =>
    budget?.[limit] == null ? [] : `${nameOf(limit)} ${amountOf(budget, limit)}`,
  );
  const lines = factLines({
    Reply: reply,
    Conditions: Object.keys(conditions).join(', '),
    Deadline: deadlineMs === null ? null : duration(deadlineMs),
    Escalate: line.join(', then '),
    Ordered: ordered ? 'by business key' : null,
    Retention: retentionMs === null ? null : duration(retentionMs),
    Budget: limits.join(', '),
    Citations: contract.citations.join(', '),
    Evaluators: contract.evaluators && describeCircle(contract.evaluators),
    Verdict: contract.requireVerdict ? 'required before a reply is delivered' : null,
    Confirmers: contract.confirmations,
  });
  return lines.length === 0 ? [] : ['', contractRef(contract), ...lines.map((term) => `  ${term}`)];
}
