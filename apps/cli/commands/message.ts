import type { Command } from 'commander';
import { type Body, type Header, messageIdSchema, type Reference, SpineError } from '#protocol';
import type { Standing, Verification } from '#sdk';
import { matching } from '../arguments.js';
import { factLines, jsonLines } from '../facts.js';
import { hubClient } from '../hub-client.js';
import { report } from '../report.js';
import { section, tableSection } from '../run-record.js';
import { table } from '../table.js';
import {
  type Attested,
  readVerification,
  type Verdict,
  VERDICT_COLUMNS,
  VERDICT_FIELDS,
  withAttestation,
} from '../trust.js';
import { duration, inWords } from '../wording.js';

const MESSAGE = `query ($id: ID!) {
  message(id: $id) {
    id position sender attestedBy contract admittedAt marks header body salt erased seal deliveries { reader state attempts holds }
    standing confidence verdicts ${VERDICT_FIELDS}
  }
}`;

interface Message extends Attested {
  id: string;
  position: string;
  sender: string;
  contract: string;
  admittedAt: string;
  marks: string[];
  standing: Standing;
  confidence: number | null;
  verdicts: Verdict[];
  header: string;
  body: string | null;
  erased: boolean;
  deliveries: { reader: string | null; state: string; attempts: number; holds: string[] }[];
}

export function message(program: Command): void {
  program
    .command('message')
    .summary('show one message')
    .description(
      'Shows a message, with its payload, deliveries and verdicts. With --json, the signed strings and the seal.',
    )
    .argument('<id>', "the message's id", matching(messageIdSchema))
    .action(run);
}

async function run(id: string, _: object, command: Command): Promise<void> {
  const client = hubClient(command);
  const { message: found } = await client.request<{ message: Message | null }>(MESSAGE, { id });
  if (!found) throw new SpineError('NOT_FOUND', `No message that this key may see has the id ${id}.`);
  report(command, { ...found, verification: await readVerification(client, id) }, describe);
}

function describe(found: Message & { verification: Verification | null }): string[] {
  const { id, position, sender, contract, admittedAt, marks, deliveries, verification, ...signed } = found;
  const { to, parents, sources } = JSON.parse(signed.header) as Header;
  const body = signed.body === null ? undefined : (JSON.parse(signed.body) as Body);
  const absence = signed.erased ? 'Its payload was erased.' : 'This key may not read the payload.';
  const facts = {
    Message: id,
    Contract: contract,
    Sender: withAttestation(sender, found),
    To: to,
    Admitted: `${admittedAt}, at position ${position}`,
    Parents: parents?.join(', '),
    Sources: sources?.join(', '),
    Marks: marks.join(', '),
    Key: body?.key,
  };
  const trust = {
    Standing: inWords(found.standing),
    Confidence: found.confidence,
    Verification: verification && inWords(verification),
  };
  return [
    ...factLines(facts),
    '',
    ...factLines(trust),
    '',
    ...(body ? jsonLines(body.payload) : [absence]),
    ...section('References', Object.entries(body?.references ?? {}).map(describeReference)),
    '',
    ...describeDeliveries(deliveries),
    ...tableSection('Verdicts', found.verdicts, VERDICT_COLUMNS),
  ];
}

function describeReference([label, reference]: [string, Reference]): string {
  const target =
    'uri' in reference
      ? `${reference.uri}, with the digest ${reference.digest}`
      : `the record ${JSON.stringify(reference.record)}, at ${reference.version ? `version ${reference.version}` : 'its current version'}`;
  return `${label}: ${target}${reference.maxAgeMs ? `, at most ${duration(reference.maxAgeMs)} old` : ''}`;
}

function describeDeliveries(deliveries: Message['deliveries']): string[] {
  if (deliveries.length === 0) return ['It has no deliveries that this key may see.'];
  return table(deliveries, {
    reader: ({ reader }) => reader,
    state: ({ state }) => state.toLowerCase(),
    attempts: ({ attempts }) => attempts,
    holds: ({ holds }) => holds.join(', '),
  });
}
