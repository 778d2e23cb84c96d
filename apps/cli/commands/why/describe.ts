import { type Body, HUB_PRINCIPAL } from '#protocol';
import { nameOf } from '../../budget.js';
import { factLines } from '../../facts.js';
import { describeMessages, describeTasksAndApprovals, section, tableSection } from '../../run-record.js';
import { VERDICT_COLUMNS, withAttestation } from '../../trust.js';
import { inWords } from '../../wording.js';
import type { RunRecord } from './record.js';

/** A body may be a mebibyte. `--json` has all of it. */
const EXCERPT_LENGTH = 300;
const OUTCOMES: Record<string, string> = { allow: 'allowed', approve: 'held for approval', deny: 'denied' };

export function describeRecord(record: RunRecord): string[] {
  const { id, stopReason, paused, contracts, inputs, messages, signers, attempts, rulings } = record;
  // Ids are long, so below the table of messages each goes by its position.
  const positions = new Map(messages.map((message) => [message.id, message.position]));
  const message = ({ messageId }: { messageId: string }): string => positions.get(messageId) ?? messageId;
  const grants = new Map(
    messages.flatMap(({ authority }) => authority?.grants ?? []).map((grant) => [grant.id, grant]),
  );
  const effects = messages.flatMap((one) => one.effects.map((effect) => ({ ...effect, messageId: one.id })));
  const verdicts = messages.flatMap((one) => one.verdicts.map((verdict) => ({ ...verdict, messageId: one.id })));
  const assessed = messages.filter(
    ({ standing, confidence, verification }) =>
      standing !== 'SOUND' || confidence !== null || verification !== 'UNVERIFIED',
  );

  return [
    ...factLines({
      Run: id,
      Contracts: contracts.join(', '),
      Stopped: stopReason && `it used up its budget for ${nameOf(stopReason)}`,
      Paused: paused ? 'yes' : null,
    }),
    ...section(
      'Inputs',
      inputs.flatMap((input) => [
        `${withAttestation(input.id, input)}, ${input.contract}${input.id === id ? '' : ', from another run'}`,
        `  ${payloadOf(input)}`,
      ]),
    ),
    ...describeMessages(messages),
    ...tableSection(
      'What followed',
      messages.filter((one) => one.id !== id),
      {
        message: ({ position }) => position,
        payload: payloadOf,
      },
    ),
    ...tableSection('Standing', assessed, {
      message: ({ position }) => position,
      standing: ({ standing }) => inWords(standing),
      confidence: ({ confidence }) => confidence,
      verification: ({ verification }) => inWords(verification),
    }),
    ...tableSection('Verdicts', verdicts, { message, ...VERDICT_COLUMNS }),
    ...tableSection('Signers', signers, {
      signer: ({ key, byToken }) =>
        key.principal === HUB_PRINCIPAL
          ? 'the hub, as a gateway'
          : `${key.principal}${byToken ? ', by its token' : ''}`,
      'key id': ({ key }) => key.kid,
      'key now': ({ key }) =>
        `${inWords(key.status)}${key.validUntil ? `, valid until position ${key.validUntil}` : ''}`,
      messages: ({ messageIds }) => messageIds.map((messageId) => message({ messageId })).join(', '),
    }),
    ...tableSection('Attempts', attempts, {
      message,
      reader: ({ reader }) => reader,
      attempt: ({ attempt }) => attempt,
      claimed: ({ claimedAt }) => claimedAt,
      outcome: ({ outcome }) => inWords(outcome ?? 'RUNNING'),
      reason: ({ reason }) => (reason === null ? null : excerpt(reason)),
    }),
    ...tableSection('Policy decisions', rulings, {
      message,
      agent: ({ agent }) => agent,
      action: ({ action }) => inWords(action),
      policy: ({ policy }) => (policy === 0 ? 'no rules yet' : `version ${policy}`),
      outcome: ({ outcome }) => OUTCOMES[outcome] ?? outcome,
      rules: ({ rules }) => rules.join(', '),
    }),
    ...tableSection('Grants', [...grants.values()], {
      message: (grant) => message({ messageId: grant.id }),
      issuer: ({ issuer }) => issuer,
      until: ({ until, revoked }) => (revoked ? 'revoked' : until),
      for: ({ subject }) => subject,
      actions: ({ actions }) => (actions?.length === 0 ? 'none' : actions?.join(' ')),
      data: ({ actions, data }) => (actions ? (data?.join(' ') ?? 'any') : null),
    }),
    ...describeTasksAndApprovals(record),
    ...tableSection('Effects', effects, {
      message,
      agent: ({ agent }) => agent,
      state: ({ state, resolvedBy }) => `${inWords(state)}${resolvedBy ? `, says ${resolvedBy}` : ''}`,
      effect: ({ name, input, receipt }) =>
        [name, input != null && excerpt(input), receipt != null && `→ ${excerpt(receipt)}`].filter(Boolean).join(' '),
    }),
  ];
}

function payloadOf({ body, erased }: { body: string | null; erased: boolean }): string {
  if (body !== null) return excerpt((JSON.parse(body) as Body).payload);
  return erased ? '(erased)' : '(not for this key to read)';
}

function excerpt(value: unknown): string {
  const text = JSON.stringify(value);
  return text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH).toWellFormed()}…` : text;
}
