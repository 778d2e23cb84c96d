import { TaskNotCancelableError, TaskNotFoundError } from '@a2a-js/sdk/errors';
import { causeOf, quote } from '#protocol';
import { type Connection, watchTask } from '#sdk';
import type { Remote } from './remote.js';

const HOLDER = 'query ($id: ID!) { task(id: $id) { holder } }';

/**
 * Cancels the A2A agent's tasks that nobody will come back for. The end of an attempt does not tell: after a stop or a
 * lost lease, the next attempt takes the same task up.
 */
export class Orphans {
  private readonly watched = new Set<string>();

  constructor(
    private readonly hub: Connection,
    private readonly remote: Remote,
    private readonly warn: (text: string) => void,
  ) {}

  watch(task: string, remoteTask: string): void {
    if (this.watched.has(task)) return;
    this.watched.add(task);
    void this.givenUp(task)
      .then(() => this.remote.cancel(remoteTask))
      .catch((error: unknown) => {
        if (error instanceof TaskNotCancelableError || error instanceof TaskNotFoundError) return;
        this.warn(`Could not cancel the A2A agent's task ${quote(remoteTask)}: ${causeOf(error)}`);
      })
      .finally(() => this.watched.delete(task));
  }

  /** Resolves once the task has ended, or at once if it has gone to another agent. */
  private async givenUp(id: string): Promise<void> {
    const { hub } = this;
    const found = await hub.query<{ task: { holder: string | null } | null }>(HOLDER, { id }).catch(() => undefined);
    if ((found?.task?.holder ?? hub.name) !== hub.name) return;
    for await (const { ending } of watchTask({ connection: hub, signal: hub.closed, isPatient: true }, id, '0')) {
      if (ending) return;
    }
  }
}
