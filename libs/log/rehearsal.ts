import { HUB_PRINCIPAL, issuesOf, refusalWithIssues } from '#protocol';
import type { Recorder } from './draft.js';
import type { Erasable, EventType } from './event.js';
import type { Model } from './model.js';
import { Registry } from './registry.js';
import { WorkingSet } from './view.js';

/**
 * A change to the registry, played out in memory. Its result can be examined at leisure, with no lock and no database,
 * and then be performed for real against the same registry.
 */
export class Rehearsal implements Recorder {
  readonly view: WorkingSet;
  private readonly script: ((recorder: Recorder) => void)[] = [];

  constructor(
    private readonly model: Model,
    private readonly before: Registry,
  ) {
    this.view = new WorkingSet(before);
  }

  get position(): number {
    return this.before.position + this.script.length;
  }

  append<Data>(type: EventType<Data>, data: NoInfer<Data>, body?: Erasable): number {
    // A rebuild checks each event as it was stored, and one that fails would stop it for good.
    const { error } = type.schema.safeParse(JSON.parse(JSON.stringify(data)));
    if (error) throw refusalWithIssues('BAD_REQUEST', `The log cannot hold this ${type.type} event`, issuesOf(error));
    this.script.push((recorder) => recorder.append(type, data, body));
    this.model.evolve(this.view, type, { position: this.position, atMs: 0, actor: HUB_PRINCIPAL, data });
    return this.position;
  }

  /** The registry as it stands after the events so far. */
  registry(): Registry {
    const tables = this.model.registryTables.map((table) => {
      const rows: object[] = this.view.rows(table);
      return [table, new Map(rows.map((row) => [table.idOf(row), row]))] as const;
    });
    return new Registry(this.before.namespace, this.position, new Map(tables));
  }

  perform(recorder: Recorder): void {
    for (const step of this.script) step(recorder);
  }
}
