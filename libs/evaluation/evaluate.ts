import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import { Access, type Call } from '#identity';
import { EventLog } from '#log';
import { type Message, messages, requireVisible } from '#messaging';
import { contractName, requirePeriod, SpineError } from '#protocol';
import { findingOf, findingsIn } from './checks.js';
import { type Change, changesBetween, type Check, type Finding, Tally } from './findings.js';
import { readAuthors, readRefusedSends, readTraces, readTrust } from './read-traces.js';
import { repeatsAmong } from './repeats.js';
import { readLinks, type Scope } from './scope.js';

const PAGE_MESSAGES = 250;

export interface Evaluation {
  run: string | null;
  against: string | null;
  findings: Finding[];
  totals: { check: Check; amount: number }[];
  changes: Change[] | null;
}

export class Evaluate extends Query<Evaluation> {
  constructor(
    readonly call: Call,
    /** `run` and `against` are the ids of any message in a run. */
    readonly request: { run?: string | null; against?: string | null; from?: number | null; to?: number | null },
  ) {
    super();
  }
}

@QueryHandler(Evaluate)
export class EvaluateHandler implements IQueryHandler<Evaluate> {
  constructor(private readonly log: EventLog) {}

  async execute({ call: { caller, signal }, request: { run, against, from, to } }: Evaluate): Promise<Evaluation> {
    const { head, registry } = await this.log.snapshot(caller.namespace);
    const access = Access.of(caller, registry);
    access.require('observe');
    const tally = (scope: Scope): Promise<Tally> => this.tally(access, scope, head.position, signal);

    if (run == null && against == null && from != null && to != null) {
      requirePeriod(from, to);
      const found = await tally({ from, to });
      return { run: null, against: null, findings: found.findings(), totals: found.totals(), changes: null };
    }
    if (run == null || from != null || to != null) {
      throw new SpineError('BAD_REQUEST', 'Give either `run`, with or without `against`, or both `from` and `to`.');
    }

    const first = await this.firstOfRun(access, run);
    const other = against == null ? undefined : await this.firstOfRun(access, against);
    if (other) requireSameTask(first, other);
    const found = await tally({ run: first.position });
    const findings = found.findings();
    const changes = other ? changesBetween((await tally({ run: other.position })).findings(), findings) : null;
    return { run: first.id, against: other?.id ?? null, findings, totals: found.totals(), changes };
  }

  /** Whoever sees a message may see its ancestors' headers. */
  private async firstOfRun(access: Access, id: string): Promise<Message> {
    const { database } = this.log;
    const { run } = await requireVisible(database, access, id);
    const [first] = await database.rows(messages.selectWhere(access.caller.namespace, 'position', [run]));
    if (!first) throw new Error(`No message is at position ${run}. Run \`spine rebuild\`.`);
    return first;
  }

  private async tally(access: Access, scope: Scope, until: number, signal: AbortSignal): Promise<Tally> {
    const { database } = this.log;
    const { namespace } = access.caller;
    const covered = access.coveredAgents();
    const isSeen = ({ sender, reader }: Finding): boolean =>
      covered?.some((agent) => agent === sender || agent === reader) ?? true;

    const links = await readLinks(database, access, scope, until);
    const repeats = repeatsAmong(links);
    const isRepeat = (message: number): boolean => repeats.has(message);
    const wasUntrusted = await readTrust(database, namespace, until);
    const positions = links.flatMap(({ position, inScope }) => (inScope ? position : []));

    const tally = new Tally();
    for (let start = 0; start < positions.length; start += PAGE_MESSAGES) {
      if (signal.aborted) throw new SpineError('UNAVAILABLE', 'The evaluation was cut short. Ask again.');
      const traces = await readTraces(database, namespace, positions.slice(start, start + PAGE_MESSAGES), until);
      const around = { isRepeat, wasUntrusted, authorOf: await readAuthors(database, namespace, traces) };
      for (const finding of traces.flatMap((trace) => findingsIn(trace, around)).filter(isSeen)) tally.add(finding);
    }
    if ('run' in scope) return tally;
    for (const send of await readRefusedSends(database, namespace, scope, covered, until)) tally.add(findingOf(send));
    return tally;
  }
}

/** The version may differ, since a new one is a usual reason to compare. */
function requireSameTask(one: Message, other: Message): void {
  if (contractName(one.contract) === contractName(other.contract)) return;
  throw new SpineError(
    'BAD_REQUEST',
    `Only runs of the same task can be compared. One starts with ${one.contract}, and the other with ${other.contract}.`,
  );
}
