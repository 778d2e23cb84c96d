import DataLoader from 'dataloader';
import type { Session } from '#database';
import type { Access } from '#identity';
import { parseBody } from '#log';
import { MessageReader, type MessageView, sightOf } from '#messaging';
import type { IntentText } from './content.js';
import { type Effect, effects, type EffectState, type Intent, intents } from './effects.js';
import { coversEffect } from './resolve-effect.js';

/** An effect as one caller may see it. GraphQL calls a function only if its field was asked for. */
export interface EffectView {
  key: string;
  messageId: string;
  agent: string;
  state: EffectState;
  idempotent: boolean;
  resolvedBy: string | null;
  name(): Promise<unknown>;
  input(): Promise<unknown>;
  receipt(): Promise<unknown>;
  intents(): Promise<IntentView[]>;
}

interface IntentView {
  agent: string;
  at: number;
  ended: boolean;
  input(): Promise<unknown>;
  receipt(): Promise<unknown>;
}

/** Reads effects for one request, with one query for each kind of row however many messages or items it has. */
export class EffectReader {
  private readonly messages: MessageReader;

  private readonly byMessage = new DataLoader<number, Effect[]>(async (positions) =>
    grouped(await this.session.rows(effects.selectWhere(this.namespace, 'message', positions)), 'message', positions),
  );

  private readonly byKey = new DataLoader<string, EffectView | null>(async (keys) => {
    const rows = await this.session.rows(effects.selectWhere(this.namespace, 'key', keys));
    const messages = await this.messages.at([...new Set(rows.map(({ message }) => message))]);
    const readable = new Set(messages.flatMap(({ position, body }) => (body === null ? [] : position)));
    return grouped(rows, 'key', keys).map(([row]) => (row ? this.view(row, readable.has(row.message)) : null));
  });

  private readonly intents = new DataLoader<string, Intent[]>(async (keys) =>
    grouped(await this.session.rows(intents.selectWhere(this.namespace, 'key', keys)), 'key', keys),
  );

  private readonly namespace: string;

  constructor(
    private readonly session: Session,
    private readonly access: Access,
  ) {
    this.namespace = access.caller.namespace;
    this.messages = new MessageReader(session, this.namespace, sightOf(access));
  }

  async ofMessage({ position, visible, body }: MessageView): Promise<EffectView[]> {
    return visible ? (await this.byMessage.load(position)).map((effect) => this.view(effect, body !== null)) : [];
  }

  /** For an item of the inbox that the caller may see. */
  ofItem(key: string): Promise<EffectView | null> {
    return this.byKey.load(key);
  }

  private view(effect: Effect, seesBody: boolean): EffectView {
    const { key, id, agent, state, idempotent, resolvedBy } = effect;
    // A responder cannot find out what happened without knowing what was meant to.
    const mayRead = seesBody || (state === 'UNKNOWN' && coversEffect(this.access.within('respond'), effect));
    const text = (position: number | null, member: keyof IntentText | 'receipt') => async (): Promise<unknown> =>
      mayRead && position !== null
        ? parseBody<Record<string, unknown>>(await this.messages.bodies.load(position))?.[member]
        : null;
    return {
      key,
      messageId: id,
      agent,
      state,
      idempotent,
      resolvedBy,
      name: text(effect.intent, 'name'),
      input: text(effect.intent, 'input'),
      receipt: text(effect.receipt, 'receipt'),
      intents: async () =>
        (await this.intents.load(key)).map((intent) => ({
          agent: intent.agent,
          at: intent.atMs,
          ended: intent.receipt !== null,
          input: text(intent.position, 'input'),
          receipt: text(intent.receipt, 'receipt'),
        })),
    };
  }
}

/** The rows for each value, oldest first. */
function grouped<Row extends { position: number }, Column extends keyof Row>(
  rows: readonly Row[],
  column: Column,
  values: readonly Row[Column][],
): Row[][] {
  const groups = new Map(values.map((value) => [value, [] as Row[]]));
  for (const row of rows.toSorted((a, b) => a.position - b.position)) groups.get(row[column])?.push(row);
  return [...groups.values()];
}
