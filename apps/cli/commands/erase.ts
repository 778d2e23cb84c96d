import type { Command } from 'commander';
import { messageIdSchema, nameSchema } from '#protocol';
import { matching, nonEmpty, wholeNumber } from '../arguments.js';
import { WrongCall } from '../failure.js';
import { hubClient } from '../hub-client.js';
import { report } from '../report.js';
import { count } from '../wording.js';

const ERASE = `mutation ($id: ID, $key: String, $run: Boolean!, $reason: String!) {
  erase(id: $id, key: $key, run: $run, reason: $reason) { request messages runs }
}`;
const ERASE_TEXT = `mutation ($event: Position, $person: String, $webhook: String, $record: String, $reason: String!) {
  eraseText(event: $event, person: $person, webhook: $webhook, record: $record, reason: $reason) { request positions }
}`;

interface Options {
  reason: string;
  run?: string | true;
  businessKey?: string;
  event?: number;
  person?: string;
  webhook?: string;
  record?: string;
}

export function erase(program: Command): void {
  program
    .command('erase')
    .summary('erase a message, a run, a record or the messages of a business key, for good')
    .description(
      'Removes bodies and every other erasable text about the messages, and makes dead letters of their open ' +
        'deliveries. Headers stay, and the log still verifies. It cannot be undone.',
    )
    .argument('[id]', "the message's id", matching(messageIdSchema))
    .requiredOption('--reason <text>', 'why, for the log. It is kept, so leave personal data out', nonEmpty)
    .option('--run [id]', 'the whole run of each message', matching(messageIdSchema))
    .option('--business-key <key>', 'every message with this business key', nonEmpty)
    .option('--event <position>', 'only the text of this event, such as its reason', wholeNumber(1))
    .option('--person <name>', "a person's email and display name", matching(nameSchema))
    .option('--webhook <name>', "a removed webhook's URL and secret", matching(nameSchema))
    .option('--record <name>', 'every version of a record, by its name or the id of any version', nonEmpty)
    .action(act);
}

async function act(given: string | undefined, options: Options, command: Command): Promise<void> {
  const { reason, run, businessKey, event, person, webhook, record } = options;
  const ofRun = typeof run === 'string' ? run : undefined;
  if (
    [given, ofRun, businessKey, event, person, webhook, record].filter((target) => target !== undefined).length !== 1
  ) {
    throw new WrongCall(
      "Give exactly one of a message's id, --business-key, --event, --person, --webhook and --record.",
    );
  }
  const id = given ?? ofRun;
  if (id !== undefined || businessKey !== undefined) {
    return eraseMessages(command, { id, key: businessKey, run: run !== undefined, reason });
  }
  if (run) throw new WrongCall("--run goes with a message's id or with --business-key.");

  const { eraseText: erased } = await hubClient(command).request<{
    eraseText: { request: string; positions: string[] };
  }>(ERASE_TEXT, { event: event?.toString(), person, webhook, record, reason });
  const { positions, request } = erased;
  const outcome = positions.length > 0 ? `Erased the text of ${count(positions.length, 'event')}` : 'No text was left';
  report(command, erased, () => [`${outcome}. The request is event ${request}.`]);
}

async function eraseMessages(
  command: Command,
  asked: { id: string | undefined; key: string | undefined; run: boolean; reason: string },
): Promise<void> {
  const { erase: erased } = await hubClient(command).request<{
    erase: { request: string; messages: number; runs: number };
  }>(ERASE, asked);
  const { request, messages, runs } = erased;
  const what =
    asked.id === undefined
      ? `${asked.run ? 'all of' : `${count(messages, 'message')} in`} ${count(runs, 'run')}`
      : `${asked.run ? 'the whole run of ' : ''}${asked.id}`;
  const outcome = messages > 0 ? `Erased ${what}` : 'No message has this business key, so nothing was erased';
  report(command, erased, () => [`${outcome}. The request is event ${request}.`]);
}
