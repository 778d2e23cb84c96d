import type { Command } from 'commander';
import { EXIT } from '../../failure.js';
import { hubClient } from '../../hub-client.js';
import { readValue } from '../../json-argument.js';
import { askAt, atOption } from '../../moment.js';
import { report } from '../../report.js';
import { table } from '../../table.js';
import { count } from '../../wording.js';

const POLICY = '{ policy { version rules { name version owner contract effect when outcome approvers expiresMs } } }';
const EXPLAIN = `query ($action: JSON!) {
  explain(action: $action) { outcome policy passed grounds { rule outcome message team approvers } }
}`;

interface Policy {
  version: number;
  rules: {
    name: string;
    owner: string | null;
    contract: string | null;
    effect: string | null;
    when: string;
    outcome: string;
  }[];
}

interface Ruling {
  outcome: 'allow' | 'approve' | 'deny';
  policy: number;
  passed: string[];
  grounds: { rule: string; outcome: string; message: string; team: string | null; approvers: number }[];
}

const OUTCOMES = { allow: 'Allowed', approve: 'Held for approval', deny: 'Denied' };

export function rules(program: Command): void {
  program
    .command('policy')
    .summary('list the rules in force')
    .description('Lists the rules that deny an action or hold it for approval. spine apply changes them.')
    .addOption(atOption())
    .action(list);
  program
    .command('explain')
    .summary('show how the policy would judge an action')
    .description('A dry run: nothing is sent or recorded. It exits 1 unless the action would be allowed as it is.')
    .argument('<action>', 'JSON, or @file for JSON or YAML, with sender, contract and payload as in a policy test')
    .action(explain);
}

async function list(_: object, command: Command): Promise<void> {
  const { policy } = await askAt<{ policy: Policy }>(command, POLICY);
  report(command, policy, ({ version, rules: all }) => {
    if (all.length === 0) return ['No rule is in force.'];
    const rows = table(all, {
      rule: ({ name }) => name,
      owner: ({ owner }) => owner,
      on: ({ contract, effect }) => [contract, effect && `effect ${effect}`].filter(Boolean).join(', ') || 'everything',
      outcome: ({ outcome }) => outcome,
      when: ({ when }) => when,
    });
    return [...rows, '', `Version ${version} of the policy.`];
  });
}

async function explain(source: string, _: object, command: Command): Promise<void> {
  const action = await readValue(source, 'action');
  const { explain: ruling } = await hubClient(command).request<{ explain: Ruling }>(EXPLAIN, { action });
  report(command, ruling, ({ outcome, policy, grounds, passed }) => [
    `${OUTCOMES[outcome]}, under version ${policy} of the policy.`,
    ...grounds.map(({ rule, message, team, approvers, ...ground }) => {
      const needs =
        ground.outcome === 'approve' ? ` It needs ${count(approvers, 'approver')} of ${team ?? 'all teams'}.` : '';
      return `  ${rule}: ${message}${needs}`;
    }),
    ...passed.map((rule) => `  ${rule}: does not apply to this.`),
  ]);
  if (ruling.outcome !== 'allow') process.exitCode = EXIT.refused;
}
