// The log, sorted by the message that each entry is about. It judges nothing, and keeps repeats for the rules to find.

/** An event as it was exported, with the label of its payload if it is a message. */
export interface Entry {
  position: number;
  type: string;
  data: Partial<Data>;
  label?: string | undefined;
}

export type Entries = AsyncIterable<Entry> | Iterable<Entry>;

/** The members that the checker reads, from docs/events.md. */
interface Data {
  id: string;
  approval: string;
  contract: string;
  header: string;
  deliveries: { reader: string | null }[];
  reader: string | null;
  attempt: number;
  outputs: { id: string; position: number }[];
  reason: string | number;
  cause: string | number;
  state: string;
  reply: number;
  approved: boolean;
}

export interface Message {
  id: string;
  position: number;
  contract: string;
  label: string;
  /** Its first parent, from the header that its sender signed. */
  parent: string | undefined;
  /** Null for a task that any reader may claim. */
  readers: (string | null)[];
  /** The later entries about it, in order. */
  events: Event[];
}

export type Event = Pick<Entry, 'position' | 'type'> &
  Partial<Pick<Data, 'reader' | 'attempt' | 'outputs' | 'reason' | 'cause' | 'state' | 'reply' | 'approved'>>;

export class Ledger {
  readonly positions: number[] = [];
  readonly messages: Message[] = [];
  /** Entries about a message that is not before them. */
  readonly strays: Entry[] = [];
  private readonly byId = new Map<string, Message>();

  static async of(entries: Entries): Promise<Ledger> {
    const ledger = new Ledger();
    for await (const entry of entries) ledger.add(entry);
    return ledger;
  }

  message(id: string | undefined): Message | undefined {
    return id === undefined ? undefined : this.byId.get(id);
  }

  /** The message and all above it by first parents, ending with the first of its run. */
  lineOf(message: Message): Message[] {
    const parent = this.message(message.parent);
    return parent && parent.position < message.position ? [message, ...this.lineOf(parent)] : [message];
  }

  private add(entry: Entry): void {
    const { position, type, data, label = '' } = entry;
    const { id = data.approval ?? '', contract = '', header = '{}', deliveries = [] } = data;
    this.positions.push(position);
    if (type === 'message.published') {
      const parent = (JSON.parse(header) as { parents?: string[] }).parents?.[0];
      const readers = deliveries.map(({ reader }) => reader);
      const message = { id, position, contract, label, parent, readers, events: [] };
      this.messages.push(message);
      if (!this.byId.has(id)) this.byId.set(id, message);
    } else if (/^(delivery|task|approval|message|run)\./.test(type)) {
      const { reader, attempt, outputs, reason, cause, state, reply, approved } = data;
      const about = this.message(id);
      if (about) about.events.push({ position, type, reader, attempt, outputs, reason, cause, state, reply, approved });
      else this.strays.push(entry);
    }
  }
}

export function eventsOf({ events }: Message, type: string): Event[] {
  return events.filter((event) => event.type === type);
}
