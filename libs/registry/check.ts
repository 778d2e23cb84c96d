import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { Access, type Caller } from '#identity';
import { EventLog } from '#log';
import { readBacklog } from '#messaging';
import type { Plan } from '#protocol';
import { lengthsIn, propose } from './plan.js';
import { codeDoubts } from './running-code.js';

/** It changes nothing, so a CI job needs no admin's key. */
export class Check extends Query<Plan> {
  constructor(
    readonly caller: Caller,
    readonly manifest: unknown,
  ) {
    super();
  }
}

@QueryHandler(Check)
export class CheckHandler implements IQueryHandler<Check> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller, manifest }: Check): Promise<Plan> {
    const { model, database, clock } = this.log;
    const registry = await this.log.registry(caller.namespace);
    Access.of(caller, registry).require('observe');
    const proposed = propose(model, registry, manifest, clock.estimateMs());
    const codeWarnings = await codeDoubts(database, registry, proposed.after);
    return {
      changes: proposed.changes,
      warnings: [...proposed.keyWarnings, ...proposed.warnings, ...codeWarnings],
      breaks: proposed.breaksGiven(lengthsIn(await readBacklog(database, caller.namespace))),
    };
  }
}
