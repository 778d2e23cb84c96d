import { setImmediate as endOfTurn } from 'node:timers/promises';
import type { Payload } from '../payload.js';
import type { Sender, System } from '../system.js';

/** The same system, in an application that gathers its concurrent sends into batches, as Spine's SDK does. */
export function coalesced(system: System): System {
  return {
    name: `${system.name}, coalesced`,
    async open(setup) {
      const queue = await system.open(setup);
      return { ...queue, senders: queue.senders.map(gathering) };
    },
  };
}

/** The sends of one turn of the event loop leave together at its end. */
function gathering(sender: Sender): Sender {
  const gathered: Payload[] = [];
  let committed: Promise<unknown> | undefined;
  const flush = (): Promise<unknown> => {
    committed = undefined;
    return sender.sendBatch(gathered.splice(0));
  };
  return {
    ...sender,
    send: (payload) => {
      gathered.push(payload);
      return (committed ??= endOfTurn().then(flush));
    },
  };
}
