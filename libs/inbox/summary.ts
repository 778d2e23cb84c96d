import { isoTime } from '#log';
import type { Facts, Raised } from './alerts.js';
import type { AlertKind } from './kinds.js';
import { failingItem, type Webhook } from './webhooks.js';

// With these a request stays near the 20 kB that Standard Webhooks advises, even where every name is at its longest.
const MAX_GROUPS = 20;
const MAX_SUBJECTS = 5;

interface Group {
  kind: AlertKind;
  teams: string[];
  agent: string | null;
  contract: string | null;
  /** Whether it holds all of its kind that found no room in a group of their own. */
  mixed: boolean;
  count: number;
  firstAt: string;
  lastAt: string;
  subjects: string[];
  /** Those of the first subject. */
  facts: Facts;
}

/** The body of one request. Its size does not grow with the number of alerts, and it counts every one. */
export class Summary {
  private readonly groups = new Map<string, Group>();

  constructor(
    private readonly namespace: string,
    private readonly webhook: Pick<Webhook, 'name' | 'teams'>,
  ) {}

  /** Takes alerts oldest first, and passes over those that are not for this webhook. */
  add(alert: Raised): void {
    if (!this.wants(alert)) return;
    const group = this.groupFor(alert);
    group.count++;
    group.lastAt = isoTime(alert.atMs);
    if (group.subjects.length < MAX_SUBJECTS) group.subjects.push(alert.subject);
    for (const team of alert.teams) if (!group.teams.includes(team)) group.teams.push(team);
  }

  /** Undefined where there is nothing to tell. */
  toBody(): Buffer | undefined {
    const groups = [...this.groups.values()];
    const [first] = groups;
    if (!first) return undefined;
    const count = groups.reduce((sum, group) => sum + group.count, 0);
    const data = { namespace: this.namespace, webhook: this.webhook.name, count, groups };
    return Buffer.from(JSON.stringify({ type: 'alerts.raised', timestamp: first.firstAt, data }));
  }

  private wants({ kind, subject, teams }: Raised): boolean {
    // A webhook could hear of its own failure only once that was over.
    const own = failingItem(this.webhook);
    if (kind === own.kind && subject === own.subject) return false;
    return this.webhook.teams?.some((team) => teams.includes(team)) ?? true;
  }

  private groupFor({ kind, teams, agent, facts, atMs }: Raised): Group {
    const contract = typeof facts.contract === 'string' ? facts.contract : null;
    const ownKey = JSON.stringify([kind, teams, agent, contract]);
    const mixed = !this.groups.has(ownKey) && this.groups.size >= MAX_GROUPS;
    const key = mixed ? kind : ownKey;
    let group = this.groups.get(key);
    if (!group) {
      const at = isoTime(atMs);
      const about = mixed ? { agent: null, contract: null } : { agent, contract };
      group = { kind, teams: [], ...about, mixed, count: 0, firstAt: at, lastAt: at, subjects: [], facts };
      this.groups.set(key, group);
    }
    return group;
  }
}
