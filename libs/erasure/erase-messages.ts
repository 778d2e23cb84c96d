import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Access, agents, type Call } from '#identity';
import { type Decision, EventLog, type Registry } from '#log';
import { findByKey, type Message, requireVisible } from '#messaging';
import { requireReason, SpineError } from '#protocol';
import { Eraser } from './eraser.js';
import { type Erasure, erasures } from './erasures.js';
import { erasureScheduled } from './events.js';
import { chunksOf } from './removal.js';
import { recordRequest, WHY } from './request.js';

export interface Erased {
  /** The position of the request. */
  request: number;
  /** How many messages the id or the key named, and how many runs they are in. */
  messages: number;
  runs: number;
}

export class Erase extends Command<Erased> {
  constructor(
    readonly call: Call,
    readonly request: { id?: string | null; key?: string | null; run: boolean; reason: string },
  ) {
    super();
  }
}

type Part = { run: number; messages?: number[] };

@CommandHandler(Erase)
export class EraseHandler implements ICommandHandler<Erase> {
  constructor(
    private readonly log: EventLog,
    private readonly eraser: Eraser,
  ) {}

  async execute({ call: { caller, signal }, request: asked }: Erase): Promise<Erased> {
    const { key, run, reason } = asked;
    requireReason(reason, WHY);
    if ((asked.id == null) === (key == null)) {
      throw new SpineError('BAD_REQUEST', 'Give either `id` or `key`.');
    }
    if (key === '') throw new SpineError('BAD_REQUEST', '`key` must not be empty.');
    if (key != null && quotes(reason, key)) {
      throw new SpineError('BAD_REQUEST', 'The reason is kept, so it must not quote the business key. Cite a ticket.');
    }
    const scope = key != null ? 'BUSINESS_KEY' : run ? 'RUN' : 'MESSAGE';

    const { erased, pending, later } = await this.log.submit(caller, {
      plan: async (registry) => {
        const found = await this.find(Access.of(caller, registry), asked, registry);
        const [first = [], ...rest] = chunksOf(partsOf(found, run));
        const counts = { messages: found.length, runs: new Set(found.map((message) => message.run)).size };
        return {
          decide: (decision) => {
            const request = recordRequest(decision, scope, reason);
            return { erased: { request, ...counts }, pending: schedule(first, request, decision), later: rest };
          },
        };
      },
    });
    // The key is stored nowhere, so all that it found goes on the record before any of it is erased.
    for (const parts of later) {
      const decide = (decision: Decision): Erasure[] => schedule(parts, erased.request, decision);
      pending.push(...(await this.log.submit(caller, { plan: () => ({ decide }) })));
    }
    await this.eraser.complete(caller.namespace, pending, signal);
    if (signal.aborted) {
      throw new SpineError('UNAVAILABLE', 'The erasure is on the record but not finished. A hub will finish it.');
    }
    return erased;
  }

  private async find(access: Access, { id, key, run }: Erase['request'], registry: Registry): Promise<Message[]> {
    access.require('erase');
    // Part of a run or of a key's messages would pass for all of them.
    if (id == null || run) access.requireTeam(undefined, 'an erasure by run or by business key');
    if (id == null) return findByKey(this.log.database, access, key ?? '');
    const message = await requireVisible(this.log.database, access, id);
    access.requireTeam(registry.get(agents, { name: message.sender })?.team, `the sender of ${id}`);
    return [message];
  }
}

/** As a word of its own, or a short key would be found in every sentence. */
function quotes(reason: string, key: string): boolean {
  const literal = key.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  return new RegExp(`(?<![\\p{L}\\p{N}])${literal}(?![\\p{L}\\p{N}])`, 'u').test(reason);
}

/** Each is within one run, so that a run's history can be shown with nothing of another's. */
function partsOf(found: readonly Message[], wholeRuns: boolean): Part[] {
  const byRun = new Map<number, number[]>();
  for (const { run, position } of found) {
    const positions = byRun.get(run);
    if (positions) positions.push(position);
    else byRun.set(run, [position]);
  }
  return [...byRun].flatMap(([run, positions]): Part[] =>
    wholeRuns ? [{ run }] : [...chunksOf(positions)].map((messages) => ({ run, messages })),
  );
}

function schedule(parts: readonly Part[], request: number, decision: Decision): Erasure[] {
  return parts.map((part) => {
    const position = decision.append(erasureScheduled, { request, ...part });
    return decision.view.require(erasures, { position });
  });
}
