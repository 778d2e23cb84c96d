import type { Command } from 'commander';
import { type Body, type Header, messageIdSchema, SpineError } from '#protocol';
import { matching } from '../arguments.js';
import { factLines, jsonLines } from '../facts.js';
import { hubClient } from '../hub-client.js';
import { report } from '../report.js';
import { table } from '../table.js';

const MESSAGE = `query ($id: ID!) {
  message(id: $id) {
    id position sender contract admittedAt marks header body salt erased seal deliveries { reader state attempts holds }
  }
}`;

interface Message {
  id: string;
  position: string;
  sender: string;
  contract: string;
  admittedAt: string;
  marks: string[];
  header: string;
  body: string | null;
  erased: boolean;
  deliveries: { reader: string | null; state: string; attempts: number; holds: string[] }[];
}

export function message(program: Command): void {
  program
    .command('message')
    .summary('show one message')
    .description('Shows a message, with its payload and its deliveries. With --json, the signed strings and the seal.')
    .argument('<id>', "the message's id", matching(messageIdSchema))
    .action(run);
}

async function run(id: string, _: object, command: Command): Promise<void> {
  const { message: found } = await hubClient(command).request<{ message: Message | null }>(MESSAGE, { id });
  if (!found) throw new SpineError('NOT_FOUND', `No message that this key may see has the id ${id}.`);
  report(command, found, describe);
}

function describe({ id, position, sender, contract, admittedAt, marks, deliveries, ...signed }: Message): string[] {
  const { to, parents } = JSON.parse(signed.header) as Header;
  const body = signed.body === null ? undefined : (JSON.parse(signed.body) as Body);
  const absence = signed.erased ? 'Its payload was erased.' : 'This key may not read the payload.';
  const facts = {
    Message: id,
    Contract: contract,
    Sender: sender,
    To: to,
    Admitted: `${admittedAt}, at position ${position}`,
    Parents: parents?.join(', '),
    Marks: marks.join(', '),
    Key: body?.key,
  };
  return [
    ...factLines(facts),
    '',
    ...(body ? jsonLines(body.payload) : [absence]),
    '',
    ...describeDeliveries(deliveries),
  ];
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
