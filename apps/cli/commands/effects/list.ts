import type { Command } from 'commander';
import { messageIdSchema, SpineError } from '#protocol';
import type { Client } from '#sdk';
import { matching, wholeNumber } from '../../arguments.js';
import { factLines } from '../../facts.js';
import { hubClient } from '../../hub-client.js';
import { pages } from '../../pages.js';
import { report } from '../../report.js';
import { inWords } from '../../wording.js';

const FIELDS =
  '{ key messageId state agent idempotent name input receipt resolvedBy intents { agent at ended input receipt } }';
const UNKNOWN = `query ($first: Int!, $after: ID) {
  inbox(first: $first, after: $after, kinds: [EFFECT_UNKNOWN]) { id effect ${FIELDS} }
}`;
const OF_MESSAGE = `query ($id: ID!) { message(id: $id) { effects ${FIELDS} } }`;

interface Effect {
  key: string;
  messageId: string;
  state: string;
  idempotent: boolean;
  name: string | null;
  receipt: unknown;
  resolvedBy: string | null;
  intents: { agent: string; at: string; ended: boolean; input: unknown }[];
}

interface Item {
  id: string;
  effect: Effect;
}

export function list(effects: Command): void {
  effects
    .command('list', { isDefault: true })
    .summary('list the effects of unknown outcome, or those of a message (the default)')
    .description(
      'Lists the effects that wait for a person in your teams, oldest first, with what each was about to do.',
    )
    .argument('[id]', "list all of this message's effects instead", matching(messageIdSchema))
    .option('--limit <count>', 'stop after this many', wholeNumber(1))
    .action(run);
}

async function run(id: string | undefined, { limit }: { limit?: number }, command: Command): Promise<void> {
  const client = hubClient(command);
  const found = id === undefined ? await unknown(client, limit) : (await ofMessage(client, id)).slice(0, limit);
  const none = id === undefined ? 'No effect waits for a person.' : `${id} has no effects.`;
  const advice = found.some(({ state }) => state === 'UNKNOWN')
    ? ['', 'Ask the other system, then use spine effects resolve KEY with --happened or --not-happened.']
    : [];
  report(command, found, () =>
    found.length === 0 ? [none] : [...found.flatMap((effect) => ['', ...describe(effect)]).slice(1), ...advice],
  );
}

async function unknown(client: Client, limit: number | undefined): Promise<Effect[]> {
  const read = async (first: number, last: Item | undefined): Promise<Item[]> =>
    (await client.request<{ inbox: Item[] }>(UNKNOWN, { first, after: last?.id })).inbox;
  const found: Effect[] = [];
  for await (const page of pages(read, limit)) found.push(...page.map(({ effect }) => effect));
  return found;
}

async function ofMessage(client: Client, id: string): Promise<Effect[]> {
  const { message } = await client.request<{ message: { effects: Effect[] } | null }>(OF_MESSAGE, { id });
  if (!message) throw new SpineError('NOT_FOUND', `No message that this key may see has the id ${id}.`);
  return message.effects;
}

function describe({ key, messageId, state, idempotent, name, receipt, resolvedBy, intents }: Effect): string[] {
  const facts = factLines({
    Key: key,
    Name: name ?? '(erased, or this key may not read it)',
    State: `${inWords(state)}${resolvedBy ? `, as ${resolvedBy} found` : ''}${idempotent ? ' (idempotent)' : ''}`,
    Message: messageId,
    Receipt: receipt === null ? null : JSON.stringify(receipt),
  });
  const attempts = intents.map(({ agent, at, ended, input }) => {
    const given = input === null ? '' : ` with ${JSON.stringify(input)}`;
    return `  ${agent} began it at ${at}${given}, and gave ${ended ? 'a' : 'no'} receipt.`;
  });
  return [...facts, ...attempts];
}
