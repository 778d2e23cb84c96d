// The same work and the same questions on two hubs, one with ten times the history and the agents of the other.
import type { Leftovers } from '../leftovers.js';
import { peakMBOf } from '../peak-memory.js';
import type { Server } from '../server.js';
import { summarise, type Summary } from '../statistics.js';
import { takeTurns } from '../take-turns.js';
import { measureDrain } from './drain.js';
import { type History, type Size, writeHistory } from './history.js';
import { BURSTS, carry, SINGLES } from './load.js';
import { QUESTIONS, timeAnswer } from './questions.js';

export const GROWTH_KEY = 'growth';

const FACTOR = 10;
/** Shares of the smaller history. A round is short, since its messages lengthen the history that it measures. */
const SHARES = { period: 0.1, roundOfBursts: 0.04, roundOfSingles: 0.01 };

export interface Figure {
  name: string;
  unit: 'msg/s' | 'ms' | 'MB' | 'bytes';
  small: Summary;
  large: Summary;
  /** The larger hub's median over the smaller one's. */
  ratio: number;
}

export interface Growth {
  small: Size;
  large: Size;
  backlog: number;
  rounds: number;
  figures: Figure[];
}

export async function measureGrowth(
  server: Server,
  large: Size,
  rounds: number,
  leftovers: Leftovers,
): Promise<Growth> {
  const small = { messages: Math.round(large.messages / FACTOR), agents: Math.round(large.agents / FACTOR) };
  const share = (of: keyof typeof SHARES): number => Math.round(small.messages * SHARES[of]);
  const backlog = small.messages;
  const write = (size: Size): Promise<History> => {
    console.error(`Writing a history of ${size.messages} messages among ${size.agents} agents…`);
    return writeHistory(size, { messages: share('period'), agents: small.agents }, server, leftovers);
  };
  const hubs = [await write(small), await write(large)] as const;

  const inTurns = async (
    name: string,
    unit: Figure['unit'],
    measure: (hub: History) => Promise<number>,
  ): Promise<Figure> => {
    console.error(`Measuring ${name}…`);
    // The first time warms up the code and the caches.
    for (const hub of hubs) await measure(hub);
    const summaryOf = await takeTurns(hubs, rounds, measure);
    return figureOf(name, unit, summaryOf(hubs[0]), summaryOf(hubs[1]));
  };
  const figures: Figure[] = [];
  for (const question of QUESTIONS)
    figures.push(await inTurns(question.name, 'ms', (hub) => timeAnswer(question, hub)));
  figures.push(
    await inTurns('16 messages a call', 'msg/s', ({ rig }) => carry(rig, BURSTS, share('roundOfBursts'))),
    await inTurns('1 message a call', 'msg/s', ({ rig }) => carry(rig, SINGLES, share('roundOfSingles'))),
  );

  console.error('Measuring a drain…');
  const drains = [await measureDrain(hubs[0].rig, backlog), await measureDrain(hubs[1].rig, backlog)];
  const peaksMB = await Promise.all(hubs.map(({ rig }) => peakMBOf(rig.queue.hubPid)));
  await Promise.all(hubs.map(({ rig }) => rig.close()));
  figures.push(
    ...takenOnce(
      'draining, all messages',
      'msg/s',
      drains.map(({ all }) => all),
    ),
    ...takenOnce(
      'draining, new messages',
      'msg/s',
      drains.map(({ fresh }) => fresh),
    ),
    ...takenOnce("the hub's peak memory", 'MB', peaksMB),
    ...takenOnce(
      'disk for an acked message',
      'bytes',
      hubs.map(({ bytesPerMessage }) => bytesPerMessage),
    ),
  );
  return { small, large, backlog, rounds, figures };
}

function figureOf(name: string, unit: Figure['unit'], small: Summary, large: Summary): Figure {
  return { name, unit, small, large, ratio: large.median / small.median };
}

/** Nothing, where the system does not tell. */
function takenOnce(name: string, unit: Figure['unit'], [small, large]: readonly (number | null)[]): Figure[] {
  return small == null || large == null ? [] : [figureOf(name, unit, summarise([small]), summarise([large]))];
}
