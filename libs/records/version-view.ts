import DataLoader from 'dataloader';
import { sql } from 'kysely';
import { type Circle, isIn, mayRead } from '#contracts';
import type { Session } from '#database';
import type { Access } from '#identity';
import { bodies, parseBody } from '#log';
import { deliveries, isUnsettled, parseDeliveryId, type Standing, standingLoader } from '#messaging';
import { type RecordKind, sourceId } from '#protocol';
import { mayAnswer } from './answer-proposal.js';
import { joinParts } from './parts.js';
import { idOf, records, type StoredRecord, type Version, versions, type VersionText } from './records.js';

type VersionState = 'PROPOSED' | 'REJECTED' | 'CURRENT' | 'REPLACED' | 'EXPIRED' | 'ENDED';

/** A version as one caller may see it. GraphQL calls a function only if its field was asked for. */
export interface VersionView extends Pick<
  Version,
  'position' | 'version' | 'writer' | 'contract' | 'confidence' | 'marks' | 'bytes'
> {
  id: string;
  kind: RecordKind;
  owner: string;
  at: number;
  expiresAt: number | null;
  readers: Circle | null;
  writers: Circle | null;
  confirmations: number | undefined;
  confirmedBy: string[];
  /** False where the caller may see it only as a source of something else. */
  visible: boolean;
  state(): Promise<VersionState>;
  standing(): Promise<Standing>;
  sources(): Promise<string[]>;
  erased(): Promise<boolean>;
  name(): Promise<string | undefined>;
  purpose(): Promise<string | undefined>;
  supersedes(): Promise<string | undefined>;
  value(): Promise<string | undefined>;
}

/** Reads versions for one request. An agent gets a value only from a command that has logged its read, or its write. */
export class VersionReader {
  private readonly namespace: string;
  private readonly standings: DataLoader<number, Standing>;

  private readonly texts = new DataLoader<number, VersionText | undefined>(
    async (positions) => {
      const rows = await this.session.rows(bodies.selectWhere(this.namespace, 'position', positions));
      const byPosition = new Map(rows.map((row) => [row.position, row]));
      return positions.map((position) => parseBody<VersionText>(byPosition.get(position)));
    },
    { maxBatchSize: 100 },
  );

  private readonly ids = new DataLoader<number, string>((positions) => idsAt(this.session, this.namespace, positions));

  constructor(
    private readonly session: Session,
    private readonly access: Access,
    private readonly nowMs: number,
    private readonly wasRead = false,
  ) {
    this.namespace = access.caller.namespace;
    this.standings = standingLoader(session, this.namespace);
  }

  /** In that order. A position that has no version is left out. */
  async at(positions: readonly number[]): Promise<VersionView[]> {
    const found = await this.session.rows(versions.selectWhere(this.namespace, 'position', positions));
    const owners = await this.session.rows(
      records.selectWhere(
        this.namespace,
        'record',
        found.map(({ record }) => record),
      ),
    );
    const [byPosition, byRecord] = [
      new Map(found.map((row) => [row.position, row])),
      new Map(owners.map((row) => [row.record, row])),
    ];
    return positions.flatMap((position) => {
      const version = byPosition.get(position);
      const record = version && byRecord.get(version.record);
      return record ? this.view(version, record) : [];
    });
  }

  private view(version: Version, record: StoredRecord): VersionView {
    const { position, parts, proposal } = version;
    const { visible, seesName, seesValue } = this.sight(version, record);
    const text = async (isSeen: boolean): Promise<VersionText | undefined> =>
      isSeen ? this.texts.load(position) : undefined;
    return {
      ...version,
      id: idOf(version),
      kind: record.kind,
      owner: record.owner,
      at: version.atMs,
      expiresAt: version.expiresAtMs,
      readers: visible ? record.readers : null,
      writers: visible ? record.writers : null,
      confirmations: proposal?.confirmations,
      confirmedBy: proposal?.confirmedBy ?? [],
      visible,
      state: () => this.stateOf(version, record),
      standing: () => this.standings.load(position),
      sources: () => Promise.all(version.sources.map((source) => this.ids.load(source))),
      erased: async () => (await text(true)) === undefined,
      name: async () => (await text(seesName))?.name,
      purpose: async () => (await text(seesName))?.purpose,
      supersedes: async () => (await text(seesName))?.reason,
      value: async () =>
        seesValue && parts.length > 0 ? joinParts(this.session, this.namespace, parts) : (await text(seesValue))?.value,
    };
  }

  private sight(
    { position, contract, writer }: Version,
    record: StoredRecord,
  ): { visible: boolean; seesName: boolean; seesValue: boolean } {
    const { access, wasRead } = this;
    const { agent, registry, caller } = access;
    if (agent) {
      const isListed = record.kind !== 'WORKING' && (isIn(record.readers, agent) || isIn(record.writers, agent));
      const isOpen = isListed && (contract === null || mayRead(registry, agent, contract));
      const visible = wasRead || (!caller.scopes && (writer === agent.name || isOpen));
      return { visible, seesName: visible, seesValue: wasRead };
    }
    const has = (permission: 'observe' | 'readBodies'): boolean =>
      access.can(permission) && access.within(permission).covers(record.owner);
    // Nobody can confirm an entry unread.
    const seesValue = has('readBodies') || (record.proposals.includes(position) && mayAnswer(access, record));
    return { visible: seesValue || has('observe'), seesName: seesValue, seesValue };
  }

  private async stateOf(
    { position, ordinal, expiresAtMs }: Version,
    { current, proposals, task }: StoredRecord,
  ): Promise<VersionState> {
    if (ordinal === null) return proposals.includes(position) ? 'PROPOSED' : 'REJECTED';
    if (position !== current) return 'REPLACED';
    if (!(await this.texts.load(position))) return 'ENDED';
    const key = task === null ? undefined : parseDeliveryId(task);
    const [delivery] = key ? await this.session.rows(deliveries.select(this.namespace, [key])) : [];
    if (delivery && !isUnsettled(delivery)) return 'ENDED';
    return this.nowMs > (expiresAtMs ?? Infinity) ? 'EXPIRED' : 'CURRENT';
  }
}

/** The id of what is at each of these places in lineage. */
async function idsAt(session: Session, namespace: string, positions: readonly number[]): Promise<string[]> {
  const rows = await session.rows(sql<{ position: number; id: string | null; isRecord: boolean }>`
    SELECT asked.position,
      (SELECT id FROM messages WHERE namespace = ${namespace} AND position = asked.position LIMIT 1) AS id,
      EXISTS (SELECT FROM record_versions WHERE namespace = ${namespace} AND position = asked.position OFFSET 0) AS is_record
    FROM unnest(${positions}::bigint[]) WITH ORDINALITY AS asked(position, place) ORDER BY place`);
  return rows.map(({ position, id, isRecord }) => id ?? sourceId(isRecord ? 'record' : 'outside', position));
}
