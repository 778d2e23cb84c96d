// A value that no request could carry arrives in parts. Each is an event of its own, so no body is larger than a message's.
import { Injectable } from '@nestjs/common';
import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import type { Session } from '#database';
import { Access, type Caller } from '#identity';
import { bodies, type Decision, erasable, EventLog, type Head, on, parseBody, type Projection, Table } from '#log';
import { bodiesErased } from '#messaging';
import { HUB_PRINCIPAL, requireWithin, SpineError } from '#protocol';
import { partUploaded, recordWritten } from './events.js';

export const UNUSED_FOR_MS = 3_600_000;
const LOOK_EVERY_MS = 60_000;

/** The parts that no write has used yet. */
export const looseParts = new Table<{ position: number; agent: string; atMs: number }, 'position'>({
  name: 'loose_parts',
  kind: 'insert-only',
  key: ['position'],
  columns: { position: 'bigint', agent: 'text', atMs: 'bigint' },
});

export const partsProjection: Projection = {
  tables: [looseParts],
  reactions: [
    on(partUploaded, {
      evolve: (view, { data: { agent }, position, atMs }) => view.put(looseParts, { position, agent, atMs }),
    }),
    on(recordWritten, {
      evolve: (view, { data }) => data.parts?.forEach((position) => view.delete(looseParts, { position })),
    }),
    on(bodiesErased, {
      // A loose part is about no message, so most erasures can pass this table by.
      evolve: (view, { data }) => {
        if (data.message === undefined) for (const position of data.positions) view.delete(looseParts, { position });
      },
    }),
  ],
};

/** The text of these parts, joined. Undefined where one is gone. */
export async function joinParts(
  session: Session,
  namespace: string,
  positions: readonly number[],
): Promise<string | undefined> {
  const rows = await session.rows(bodies.selectWhere(namespace, 'position', positions));
  const texts = positions.map(
    (position) => parseBody<{ text: string }>(rows.find((row) => row.position === position))?.text,
  );
  return texts.includes(undefined) ? undefined : texts.join('');
}

export function unknownPart(): SpineError {
  return new SpineError(
    'NOT_FOUND',
    'One of `parts` is not an unused part that this agent uploaded within the last hour.',
  );
}

export class UploadPart extends Command<number> {
  constructor(
    readonly caller: Caller,
    readonly text: string,
  ) {
    super();
  }
}

@CommandHandler(UploadPart)
export class UploadPartHandler implements ICommandHandler<UploadPart> {
  constructor(private readonly log: EventLog) {}

  execute({ caller, text }: UploadPart): Promise<number> {
    const bytes = Buffer.byteLength(text);
    requireWithin('partBytes', bytes);
    if (bytes === 0) throw new SpineError('BAD_REQUEST', '`text` must not be empty.');
    return this.log.submit(caller, {
      bytes,
      plan: (registry) => {
        const { name: agent } = Access.of(caller, registry).requireAgent();
        const body = erasable({ text });
        return { decide: (decision) => decision.append(partUploaded, { agent, bytes, digest: body.digest }, body) };
      },
    });
  }
}

/** Erases the parts of writes that never came. */
@Injectable()
export class PartSweeper {
  private readonly lookedAtMs = new Map<string, number>();

  constructor(private readonly log: EventLog) {}

  async sweep({ namespace }: Head): Promise<void> {
    const nowMs = this.log.clock.estimateMs();
    if (nowMs < (this.lookedAtMs.get(namespace) ?? 0) + LOOK_EVERY_MS) return;
    this.lookedAtMs.set(namespace, nowMs);
    const due = (await this.log.database.rows(looseParts.selectAll(namespace)))
      .filter(({ atMs }) => atMs + UNUSED_FOR_MS < nowMs)
      .slice(0, 1000);
    if (due.length === 0) return;
    const decide = (decision: Decision): void => {
      const positions = due.flatMap((part) => decision.view.get(looseParts, part)?.position ?? []);
      if (positions.length > 0) decision.append(bodiesErased, { positions });
    };
    const plan = { needs: due.map((part) => looseParts.row(part)), decide };
    await this.log.submit({ namespace, name: HUB_PRINCIPAL }, { plan: () => plan });
  }
}
