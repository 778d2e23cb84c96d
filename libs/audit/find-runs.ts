import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { Access, type Caller } from '#identity';
import { EventLog } from '#log';
import { findByKey, findVisible } from '#messaging';
import { SpineError } from '#protocol';
import type { Moment } from './moment.js';
import { readRunRecord, type RunRecord } from './run-record.js';

/** Each is replayed whole. */
const MAX_RUNS = 100;

/** `id` is that of any message in the run, even one that came after the moment. */
export class ReplayRun extends Query<RunRecord | undefined> {
  constructor(
    readonly caller: Caller,
    readonly id: string,
    readonly moment: Moment,
  ) {
    super();
  }
}

@QueryHandler(ReplayRun)
export class ReplayRunHandler implements IQueryHandler<ReplayRun> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, id, moment }: ReplayRun): Promise<RunRecord | undefined> {
    const access = Access.of(caller, await this.log.registry(caller.namespace));
    const message = await findVisible(this.log.database, access, id);
    return message && readRunRecord(this.log, access, message.run, moment);
  }
}

/** The runs in which a message has this business key, oldest first. */
export class FindRunsByKey extends Query<RunRecord[]> {
  constructor(
    readonly caller: Caller,
    readonly request: { key: string; after?: number | null; first: number },
    readonly moment: Moment,
  ) {
    super();
  }
}

@QueryHandler(FindRunsByKey)
export class FindRunsByKeyHandler implements IQueryHandler<FindRunsByKey> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, request: { key, after, first }, moment }: FindRunsByKey): Promise<RunRecord[]> {
    const access = Access.of(caller, await this.log.registry(caller.namespace));
    if (first < 1 || first > MAX_RUNS) {
      throw new SpineError('BAD_REQUEST', `\`first\` must be from 1 to ${MAX_RUNS}, not ${first}.`);
    }
    // A run begins no later than its messages, so those up to `after` are all of earlier runs.
    const keyed = await findByKey(this.log.database, access, key, { after: after ?? 0 });
    const runs = keyed.flatMap(({ run, position }) => (run > (after ?? 0) && position <= moment.position ? run : []));

    const records: RunRecord[] = [];
    for (const run of [...new Set(runs)].sort((a, b) => a - b).slice(0, first)) {
      const record = await readRunRecord(this.log, access, run, moment);
      if (record) records.push(record);
    }
    return records;
  }
}
