import DataLoader from 'dataloader';
import { sql } from 'kysely';
import { queriesOver, type Session } from '#database';
import { bodies, type BodyRow, events, parseEntry, type Stored } from '#log';
import type { Header } from '#protocol';
import type { Delivery, DeliveryState } from './deliveries.js';
import { NOBODY } from './delivery-ref.js';
import { erasedAmong } from './erased.js';
import type { Message } from './messages.js';
import { type Standing, standingLoader } from './standings.js';
import type { Sight } from './visibility.js';

/** A value, or the way to fetch it. GraphQL calls the function only if the field was asked for. */
export type Lazy<T> = T | (() => Promise<T>);

export interface DeliveryStatus {
  reader: string | null;
  state: DeliveryState;
  attempts: number;
  holds: string[];
}

/** A message as one caller may see it. */
export interface MessageView {
  id: string;
  position: number;
  sender: string;
  contract: string;
  admittedAt: number;
  header: string;
  marks: string[];
  standing: () => Promise<Standing>;
  confidence: () => number | undefined;
  /** The position of the task that it answers. */
  replyTo: number | null;
  grant: number | null;
  policy: number | null;
  /** False where the caller may see it only as an ancestor of another. */
  visible: boolean;
  body: Lazy<string | null>;
  salt: Lazy<string | null>;
  erased: () => Promise<boolean>;
  sealId: number;
  seal: Lazy<string>;
  attestedBy: 'SENDER' | 'GATEWAY';
  deliveries: Lazy<DeliveryStatus[]>;
}

export type Published = { header: string; policy?: number | undefined; callerKid?: string | undefined };
type Seen = { seesAll: boolean; seesBody: boolean };
type Found = Message & Seen & { entry: Buffer };

const queries = queriesOver<{ deliveries: Stored<Delivery> }>();

/** Reads messages for one request. Whatever its fields fetch later takes one query per kind, not one per message. */
export class MessageReader {
  readonly bodies = new DataLoader<number, BodyRow | undefined>(async (positions) => {
    const rows = await this.session.rows(
      bodies.select(
        this.namespace,
        positions.map((position) => ({ position })),
      ),
    );
    const byPosition = new Map(rows.map((row) => [row.position, row]));
    return positions.map((position) => byPosition.get(position));
  });

  readonly seals = new DataLoader<number, string>(async (positions) => {
    const rows = await this.session.rows(
      events.select(
        this.namespace,
        positions.map((position) => ({ position })),
      ),
    );
    const byPosition = new Map(
      rows.map(({ position, entry }) => [position, parseEntry<{ token: string }>(entry).data.token]),
    );
    return positions.map((position) => byPosition.get(position) ?? new Error(`No seal is at position ${position}.`));
  });

  private readonly erased = new DataLoader<number, boolean>(async (positions) => {
    const erased = await erasedAmong(this.session, this.namespace, positions);
    return positions.map((position) => erased.has(position));
  });

  private readonly deliveries = new DataLoader<number, DeliveryStatus[]>(async (positions) => {
    const rows = await this.session.rows(
      queries
        .selectFrom('deliveries')
        .select(['message', 'reader', 'state', 'attempts', 'holds'])
        .where('namespace', '=', this.namespace)
        .where(sql<boolean>`message = ANY(${positions}::bigint[])`)
        .orderBy('reader'),
    );
    const byMessage = new Map(positions.map((position) => [position, [] as DeliveryStatus[]]));
    for (const { message, reader, ...status } of rows) {
      byMessage.get(message)?.push({ ...status, reader: reader === NOBODY ? null : reader });
    }
    return [...byMessage.values()];
  });

  private standings: DataLoader<number, Standing> | undefined;

  constructor(
    private readonly session: Session,
    private readonly namespace: string,
    private readonly sight: Sight,
  ) {}

  /** The messages at these positions, in that order. One that is outside the caller's sight comes with its header only. */
  async at(positions: readonly number[]): Promise<MessageView[]> {
    const rows = await this.session.rows(sql<Found>`
      SELECT m.*, e.entry, ${this.sight.message} AS sees_all, ${this.sight.body} AS sees_body
      FROM unnest(${positions}::bigint[]) WITH ORDINALITY AS asked(position, place),
        LATERAL (SELECT * FROM messages WHERE namespace = ${this.namespace} AND position = asked.position LIMIT 1) m,
        LATERAL (SELECT entry FROM events WHERE namespace = ${this.namespace} AND position = asked.position LIMIT 1) e
      ORDER BY asked.place`);
    return rows.map((row) => this.view(row, parseEntry<Published>(row.entry).data, row));
  }

  /** For a message whose row and event are at hand. */
  view(
    { id, position, sender, contract, admittedAtMs, marks, replyTo, grant, seal }: Message,
    { header, policy, callerKid }: Published,
    { seesAll, seesBody }: Seen,
  ): MessageView {
    return {
      id,
      position,
      sender,
      contract,
      marks,
      standing: () => (this.standings ??= standingLoader(this.session, this.namespace)).load(position),
      confidence: () => (JSON.parse(header) as Header).confidence,
      replyTo,
      visible: seesAll,
      admittedAt: admittedAtMs,
      header,
      grant,
      policy: policy ?? null,
      body: seesBody ? async () => bodyOf(await this.bodies.load(position)) : null,
      salt: seesBody ? async () => saltOf(await this.bodies.load(position)) : null,
      erased: () => this.erased.load(position),
      sealId: seal,
      seal: () => this.seals.load(seal),
      attestedBy: callerKid === undefined ? 'SENDER' : 'GATEWAY',
      deliveries: seesAll ? () => this.deliveries.load(position) : [],
    };
  }
}

export function bodyOf(row: BodyRow | undefined): string | null {
  return row?.content.toString() ?? null;
}

export function saltOf(row: BodyRow | undefined): string | null {
  return row?.salt.toString('base64url') ?? null;
}
