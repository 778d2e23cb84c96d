import { existsSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { contractRefSchema, messageIdSchema, nameSchema, SpineError } from '#protocol';
import { decodeText } from '#sdk';
import { listOf, matching, nonEmpty } from '../arguments.js';
import { DocumentError, parseDocument, readDocument } from '../documents/index.js';
import { WrongCall } from '../failure.js';
import { hubClient } from '../hub-client.js';
import { report } from '../report.js';

interface Flags {
  businessKey?: string;
  to?: string;
  parent?: string[];
  idempotencyKey?: string;
}

export function publish(program: Command): void {
  program
    .command('publish')
    .summary('publish one message')
    .description("Seals and publishes one message. It takes an agent's key, through --key or SPINE_KEY.")
    .argument('<contract@version>', 'a contract that the agent sends', matching(contractRefSchema))
    .argument(
      '[payload]',
      'JSON, or @file for a JSON or YAML file, or - for standard input (default: what is piped in)',
    )
    .option('--business-key <key>', "what the message is about, such as a claim's number", nonEmpty)
    .option('--to <agent>', 'deliver it to this one reader', matching(nameSchema))
    .option('--parent <id>', 'a message that it rests on; repeatable', listOf(matching(messageIdSchema)))
    .option('--idempotency-key <key>', 'make the command safe to repeat: one key gives one message', nonEmpty)
    .action(run);
}

async function run(contract: string, source: string | undefined, flags: Flags, command: Command): Promise<void> {
  const { businessKey: key, to, parent: parents, idempotencyKey } = flags;
  const payload = await readPayload(source).catch((error: unknown) => {
    throw error instanceof DocumentError
      ? new SpineError('MESSAGE_MALFORMED', error.message, { ...error.place })
      : error;
  });
  const receipt = await hubClient(command).publish(contract, payload, { key, to, parents, idempotencyKey });
  report(command, receipt, ({ id, position, duplicate }) => [
    duplicate
      ? `Already published as ${id} at position ${position}. Nothing was sent again.`
      : `Published ${id} at position ${position}.`,
  ]);
}

async function readPayload(source: string | undefined): Promise<unknown> {
  if (source === undefined && process.stdin.isTTY) {
    throw new WrongCall('The payload is missing. Give it as JSON, as @file, or on standard input.');
  }
  if (source === undefined || source === '-') {
    const name = 'standard input';
    return parseDocument(decodeText(await buffer(process.stdin), name), name, 'json').value;
  }
  if (source.startsWith('@')) {
    const file = source.slice(1);
    if (!existsSync(file)) throw new WrongCall(`Cannot read ${file}: there is no such file.`);
    return readDocument(file, 'json').value;
  }
  if (/[./]\D/.test(source) && existsSync(source))
    throw new WrongCall(`To publish what is in a file, write @${source}.`);
  return parseDocument(source, 'payload', 'json').value;
}
