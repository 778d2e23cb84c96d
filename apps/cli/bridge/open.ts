import { contractViolation, SpineError } from '#protocol';
import { type Agent, agent, Connection, RegisteredContract, Rejection } from '#sdk';
import { checkingCall } from '../failure.js';
import { Errand } from './errand.js';
import { Orphans } from './orphans.js';
import { Remote } from './remote.js';
import { type Version, Versions } from './versions.js';

const AGENT = 'query ($name: String!) { agent(name: $name) { reads { contract fields } partner { expiresAt } } }';
/** Long enough for a start to get its receipt. What is past that point, the next bridge takes up. */
const DRAIN_FOR = '3s';

interface Bridging {
  hub: { url: string | undefined; key: string };
  contract: string;
  card: URL;
  credential: () => string | undefined;
  concurrency: number;
  warn: (text: string) => void;
}

interface Declared {
  reads: { contract: string; fields: string[] | null }[];
  partner: object | null;
}

/** An agent, yet to be run, whose one handler is an A2A agent. */
export async function openBridge(bridging: Bridging): Promise<{ agent: Agent; remote: { name: string; url: string } }> {
  const { hub, contract, concurrency, warn } = bridging;
  const connection = checkingCall(() => new Connection(hub));
  const { name } = connection;
  const fields = await declaredFields(connection, contract);
  const versions = new Versions(connection);
  const task = await versions.get(contract);
  if (task.reply === null) throw new SpineError('BAD_REQUEST', `${contract} names no reply, so it is no task.`);
  const reply = await versions.get(task.reply);

  const remote = await Remote.at(bridging.card, bridging.credential);
  const orphans = new Orphans(connection, remote, warn);
  const reading = { contract: new RegisteredContract(task, new RegisteredContract(reply)), fields, parse: asSent };
  const bridge = agent(name, {
    ...hub,
    team: task.owner,
    drainFor: DRAIN_FOR,
    onError: ({ message }) => warn(message),
  });
  bridge.on(
    reading,
    async (payload, ctx) => {
      const sent = await versions.get(ctx.message.contract);
      requireValid(sent, payload);
      const errand = new Errand({ ctx, hub: connection, remote, mayRepeat: sent.class === 'read', reply, warn });
      try {
        return await errand.run(fields ? picked(payload, fields) : payload);
      } finally {
        if (errand.openTask !== undefined) orphans.watch(ctx.message.id, errand.openTask);
      }
    },
    { concurrency },
  );
  return { agent: bridge, remote: { name: remote.name, url: remote.url } };
}

async function declaredFields(connection: Connection, contract: string): Promise<string[] | undefined> {
  const { name } = connection;
  const { agent: declared } = await connection.query<{ agent: Declared | null }>(AGENT, { name });
  if (!declared) throw new SpineError('FORBIDDEN', `${name} is an operator, and a bridge needs an agent's key.`);
  if (declared.partner) {
    throw new SpineError('FORBIDDEN', 'A bridge records effects, which a partner may not. Its sponsor can run it.');
  }
  const reading = declared.reads.find((each) => each.contract === contract);
  if (!reading) throw new SpineError('FORBIDDEN', `${name} does not list ${contract} under \`reads\`.`);
  return reading.fields ?? undefined;
}

/** The handler checks it, since only there is its version known. */
function asSent(payload: unknown): unknown {
  return payload;
}

function requireValid({ ref, validate }: Version, payload: unknown): void {
  const issues = validate(payload);
  if (issues.length > 0) throw new Rejection(contractViolation(ref, issues).message);
}

function picked(payload: unknown, fields: readonly string[]): object {
  return Object.fromEntries(Object.entries(payload as object).filter(([field]) => fields.includes(field)));
}
