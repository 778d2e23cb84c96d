import { type AdmitHook, messages } from '#messaging';
import { SpineError } from '#protocol';
import { ancestryOf } from './ancestry.js';
import { requireNotCancelled } from './cancellations.js';
import { requireBudget } from './exhaustion.js';
import { runOfMessage, runs } from './runs.js';

/** A message joins the run of its first parent, if that is neither cancelled nor out of budget. */
export const joinRun: AdmitHook = {
  needs: ({ header }) => {
    const [id] = header.parents ?? [];
    if (id === undefined) return [];
    return [
      {
        ...runOfMessage(id),
        next: (view) => {
          const parent = view.get(messages, { id });
          return parent && view.peek(runs, parent)?.cancelled.length ? [ancestryOf(parent)] : [];
        },
      },
    ];
  },

  admit: ({ sender, header }, { parents: [parent], handled }, decision) => {
    if (!sender.startsRuns && (!parent || parent.id !== handled?.id)) {
      throw new SpineError(
        'FORBIDDEN',
        `${sender.name} may not start runs. Send under the lease of the first parent, or as an output of its ack.`,
      );
    }
    if (!parent) return undefined;
    const isReply = header.replyTo !== undefined;
    requireNotCancelled(decision.view, parent, isReply ? 'TASK_CLOSED' : 'CANCELLED');
    if (!isReply) requireBudget(decision, parent, sender.name);
    return undefined;
  },
};
