import { trace } from '@opentelemetry/api';
import { type Command, InvalidArgumentError } from 'commander';
import { asksForTraces, startExport } from '#otlp';
import {
  contractName,
  contractRefSchema,
  MAX_PRIORITY,
  messageIdSchema,
  nameSchema,
  type Receipt,
  sourceIdSchema,
} from '#protocol';
import type { Client, Reference } from '#sdk';
import { durationText, fraction, listOf, matching, nonEmpty, wholeNumber } from '../arguments.js';
import { parseDocument } from '../documents/index.js';
import { jsonLines } from '../facts.js';
import { checkingCall, EXIT, WrongCall } from '../failure.js';
import { hubClient } from '../hub-client.js';
import { readContent } from '../json-argument.js';
import { printError } from '../output.js';
import { report } from '../report.js';
import { readTask } from '../task.js';

const REPLY = 'query ($name: String!, $version: Int!) { contract(name: $name, version: $version) { reply } }';

interface Flags {
  businessKey?: string;
  to?: string;
  parent?: string[];
  source?: string[];
  reference?: Record<string, Reference>;
  confidence?: number;
  idempotencyKey?: string;
  deadline?: string;
  priority?: number;
  objective?: string;
  wait?: true;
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
    .option(
      '--source <id>',
      'a version of a record or an outside read that it rests on; repeatable',
      listOf(matching(sourceIdSchema)),
    )
    .option('--reference <label=record>', "a record's name, or a whole reference as JSON; repeatable", withReference)
    .option('--confidence <number>', 'how sure the sender is, from 0 to 1', fraction)
    .option('--idempotency-key <key>', 'make the command safe to repeat: one key gives one message', nonEmpty)
    .option('--deadline <duration>', "how long it may stay unsettled (default: its contract's)", durationText)
    .option('--priority <level>', `from 0 to ${MAX_PRIORITY}; higher goes first`, wholeNumber(0, MAX_PRIORITY))
    .option('--objective <text>', 'what is wanted, in words', nonEmpty)
    .option('--wait', "print a task's reply, and exit 1 unless it completed")
    .action(run);
}

function withReference(text: string, earlier: Record<string, Reference> = {}): Record<string, Reference> {
  const [, label, target] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!label || !target) throw new InvalidArgumentError('It must be a label, =, and what that refers to.');
  if (Object.hasOwn(earlier, label)) throw new InvalidArgumentError('Its label is given twice.');
  // The hub checks the members.
  const reference = target.startsWith('{')
    ? (checkingCall(() => parseDocument(target, '--reference', 'json').value) as Reference)
    : { record: target };
  return { ...earlier, [label]: reference };
}

async function run(contract: string, given: string | undefined, flags: Flags, command: Command): Promise<void> {
  const { businessKey: key, parent: parents, source: sources, reference: references, wait, ...options } = flags;
  const payload = await readContent(given, 'payload', 'MESSAGE_MALFORMED');
  const client = hubClient(command);
  if (wait) await requireTask(client, contract);
  const { TRACEPARENT: traceparent, TRACESTATE: tracestate } = process.env;
  const receipt = await traced(() =>
    client.publish(contract, payload, { ...options, key, parents, sources, references, traceparent, tracestate }),
  );
  if (wait) await awaitReply(client, receipt, command);
  else report(command, receipt, describe);
}

/** Exports the SDK's spans where the variables ask for that, before the process ends. */
async function traced<T>(work: () => Promise<T>): Promise<T> {
  const exported = asksForTraces(process.env) && (await startExport('spine-cli', (fault) => printError([fault])));
  if (!exported) return work();
  trace.setGlobalTracerProvider(exported.provider);
  return work().finally(exported.close);
}

function describe({ id, position, duplicate }: Receipt): string[] {
  return [
    duplicate
      ? `Already published as ${id} at position ${position}. Nothing was sent again.`
      : `Published ${id} at position ${position}.`,
  ];
}

/** Before anything is sent. A contract that is unknown is left for the publish to refuse. */
async function requireTask(client: Client, ref: string): Promise<void> {
  const version = { name: contractName(ref), version: Number(ref.slice(ref.indexOf('@') + 1)) };
  const { contract } = await client.request<{ contract: { reply: string | null } | null }>(REPLY, version);
  if (contract?.reply === null) throw new WrongCall(`${ref} names no reply, so --wait has nothing to wait for.`);
}

/** Only the reply goes to standard output, so that it can be piped. */
async function awaitReply(client: Client, receipt: Receipt, command: Command): Promise<void> {
  printError(describe(receipt));
  const task = await readTask(client, receipt.id, printError);
  report(command, task, ({ reply }) => (reply?.payload === undefined ? [] : jsonLines(reply.payload)));
  if (task.state === 'COMPLETED') return;
  printError([`The task ended as ${task.state}${task.reason === null ? '.' : `: ${task.reason}`}`]);
  process.exitCode = EXIT.refused;
}
