import { EventEmitter, once } from 'node:events';
import type { Client, LogEvent } from 'shared-spine/sdk';

/** The hub's log, followed live. The demo waits on it, and never on a clock. */
export class History {
  private readonly events: LogEvent[] = [];
  private readonly news = new EventEmitter();

  constructor(client: Client) {
    const record = (event: LogEvent): void => {
      this.events.push(event);
      this.news.emit('event');
    };
    client.follow({}, record, new AbortController().signal).catch((error: unknown) => this.news.emit('error', error));
  }

  /** The events so far of one type whose data has these values. */
  all(type: string, values: Record<string, unknown> = {}): LogEvent[] {
    const expected = Object.entries(values);
    return this.events.filter(
      (event) => event.type === type && expected.every(([name, value]) => event.data[name] === value),
    );
  }

  /** The first such event after a position, as soon as there is one. */
  async first(type: string, values: Record<string, unknown>, after = '0'): Promise<LogEvent> {
    for (;;) {
      const found = this.all(type, values).find(({ position }) => Number(position) > Number(after));
      if (found) return found;
      await once(this.news, 'event');
    }
  }
}
