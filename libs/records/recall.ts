import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { type RawBuilder, sql } from 'kysely';
import type { Session } from '#database';
import type { Caller } from '#identity';
import { bodies, EventLog } from '#log';
import { ofContracts, standings } from '#messaging';
import { LIMITS, type RecordKind, requireCount, requireSelector, SpineError, UNTRUSTED } from '#protocol';
import { read } from './read-record.js';
import { records, versions } from './records.js';
import { isRecalled, searchable } from './text-index.js';
import { planWork } from './work.js';

const MAX_QUERY_LENGTH = 4096;

/** The current entries of memory that have any word of `text`, best first. `where` is about a record `r` and its version `v`. */
export async function search(
  session: Session,
  namespace: string,
  { text, where, first }: { text: string; where: RawBuilder<unknown>; first: number },
): Promise<number[]> {
  if (text.length > MAX_QUERY_LENGTH)
    throw new SpineError('BAD_REQUEST', `A search may be at most ${MAX_QUERY_LENGTH} characters.`);
  const anyWord = sql`replace(plainto_tsquery('english', ${searchable(text)})::text, ' & ', ' | ')::tsquery`;
  // The matches are ranked first, so the rest is looked up only until there are enough.
  const found = await session.rows(sql<{ position: number }>`
    SELECT ranked.position
    FROM (
      SELECT position, record, ts_rank(lexemes, ${anyWord}, 1) AS rank FROM record_index
      WHERE namespace = ${namespace} AND lexemes IS NOT NULL AND lexemes @@ ${anyWord}
      ORDER BY rank DESC, position DESC OFFSET 0) ranked,
      LATERAL (SELECT * FROM records WHERE namespace = ${namespace} AND record = ranked.record LIMIT 1) r,
      LATERAL (SELECT * FROM record_versions WHERE namespace = ${namespace} AND position = ranked.position LIMIT 1) v
    WHERE r.current = v.position AND ${where}
    ORDER BY ranked.rank DESC, ranked.position DESC LIMIT ${first}`);
  return found.map(({ position }) => position);
}

export function inCircle(
  column: 'readers' | 'writers',
  { name, team }: { name: string; team: string },
): RawBuilder<unknown> {
  const circle = sql`${sql.ref(`r.${column}`)}::jsonb`;
  return sql`(${circle} -> 'agents' ? ${name} OR ${circle} -> 'teams' ? ${team})`;
}

/** Resolves with the positions of the entries, best first. Each counts as read. */
export class Recall extends Command<number[]> {
  constructor(
    readonly caller: Caller,
    readonly request: {
      text: string;
      kinds?: readonly RecordKind[] | null;
      contract?: string | null;
      minConfidence: number;
      since?: number | null;
      untrusted: boolean;
      first: number;
      lease?: string | null;
    },
  ) {
    super();
  }
}

@CommandHandler(Recall)
export class RecallHandler implements ICommandHandler<Recall> {
  constructor(private readonly log: EventLog) {}

  execute({ caller, request }: Recall): Promise<number[]> {
    const { text, kinds, contract, minConfidence, since, untrusted, first } = request;
    const { namespace } = caller;
    requireCount('first', first, 'recalled');
    if (kinds && !kinds.every(isRecalled))
      throw new SpineError(
        'BAD_REQUEST',
        'Only EPISODIC and CANONICAL entries are recalled. Read any other record by its name.',
      );
    return this.log.submit(caller, {
      plan: async (registry) => {
        const planned = planWork(caller, registry, request.lease);
        const agent = planned.access.requireAgent();
        const conditions = [
          sql`(${inCircle('readers', agent)} OR ${inCircle('writers', agent)})`,
          sql`v.confidence::text::float8 >= ${minConfidence} AND v.at_ms >= ${since ?? 0}`,
          sql`(v.expires_at_ms IS NULL OR v.expires_at_ms >= ${this.log.clock.estimateMs()})`,
          sql`NOT EXISTS (SELECT FROM standings WHERE namespace = ${namespace} AND position = v.position AND coalesce(cause, retracted) IS NOT NULL OFFSET 0)`,
          ...(kinds ? [sql`r.kind = ANY(${kinds}::text[])`] : []),
          ...(contract == null ? [] : [ofContracts([requireSelector('contract', contract)], 'v')]),
          ...(untrusted ? [] : [sql`NOT v.marks::jsonb ? ${UNTRUSTED}`]),
        ];
        // With some to spare, since a grant or a restricted contract may rule out the best.
        const found = await search(this.log.database, namespace, {
          text,
          where: sql.join(conditions, sql` AND `),
          first: first + LIMITS.recalled.max,
        });
        const rows = found.flatMap((position) => [
          versions.row({ position }, (version) => [records.row(version)]),
          standings.row({ position }),
          bodies.row({ position }),
        ]);
        return {
          needs: [...planned.needs, ...rows],
          decide: (decision) => {
            const work = planned.at(decision);
            const recalled: number[] = [];
            for (const position of found) {
              if (recalled.length === first) break;
              const outcome = decision.attempt(() => read(work, decision.view.require(versions, { position }), {}));
              if (typeof outcome === 'number') recalled.push(outcome);
              else if (outcome?.code === 'LIMIT_EXCEEDED') throw outcome;
            }
            return recalled;
          },
        };
      },
    });
  }
}
