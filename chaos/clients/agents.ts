import { type Agent, agent, type AgentOptions, type Contract } from 'shared-spine/sdk';
import type { Recorder } from '../history.js';
import { Chain, Notice, Order, Parcel, Payout, Poison, Price, Quote, TEAM, Tree } from './contracts.js';
import { type Execution, recorded } from './execution.js';

export const PRODUCER = 'producer';
export const APPROVER = 'approver';

const AT_ONCE = { concurrency: 16 };

export function producer(options: Partial<AgentOptions> = {}): Agent {
  return agent(PRODUCER, { ...options, team: TEAM, sends: [Order, Poison, Quote, Payout, Chain, Tree] });
}

/** Every worker runs all of these, so each agent's processes compete for its deliveries. */
export function consumers(record: Recorder): Agent[] {
  const consumer = (name: string, sends: Contract[], handlers: [Contract, (run: Execution) => unknown][]): Agent => {
    const declared = agent(name, { team: TEAM, sends, startsRuns: false });
    for (const [read, work] of handlers) declared.on(read, recorded(name, record, work) as never, AT_ONCE);
    return declared;
  };
  return [
    consumer('packer', [Notice, Parcel], [[Order, pack]]),
    consumer(
      'shipper',
      [Notice],
      [
        [Parcel, (run) => run.emit('shipped', Notice)],
        [Payout, (run) => run.emit('paid', Notice)],
      ],
    ),
    consumer(
      'clerk',
      [],
      [Order, Notice, Poison].map((read) => [read, () => {}]),
    ),
    consumer('broker', [Price, Notice], [[Quote, quote]]),
    consumer('pricer', [], [[Price, (run) => run.output('reply')]]),
    // Only a budget stops these.
    consumer(
      'echo',
      [Chain, Tree],
      [
        [Chain, (run) => run.emit('next', Chain)],
        [Tree, (run) => ['left', 'right'].forEach((branch) => run.emit(branch, Tree))],
      ],
    ),
  ];
}

async function pack(run: Execution): Promise<void> {
  await run.publish('packing', Notice);
  run.emit('parcel', Parcel);
}

async function quote(run: Execution): Promise<unknown> {
  await run.request('price', Price);
  run.emit('quoted', Notice);
  return run.output('reply');
}
