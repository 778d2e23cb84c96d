import { z } from 'zod';
import { defineEvent, positionSchema } from '#log';
import { aboutDelivery, deliveryRefSchema } from '#messaging';

export const lockRequested = defineEvent({
  type: 'lock.requested',
  meaning: 'A handler asked for `count` locks at once. `digest` commits to their names, which are erasable.',
  schema: deliveryRefSchema.extend({ count: z.int().positive(), digest: z.string() }),
  subject: aboutDelivery,
});

export const lockGranted = defineEvent({
  type: 'lock.granted',
  meaning: "A handler got every lock of the request at the position `request`. This event's position is their token.",
  schema: deliveryRefSchema.extend({ request: positionSchema }),
  subject: aboutDelivery,
});

export const lockReleased = defineEvent({
  type: 'lock.released',
  meaning:
    'Locks were given up, or are no longer waited for. Each is the name at the index `item` of the request at the position `request`.',
  schema: deliveryRefSchema.extend({
    locks: z.array(z.strictObject({ request: positionSchema, item: z.int().nonnegative() })).min(1),
  }),
  subject: aboutDelivery,
});

export const lineJoined = defineEvent({
  type: 'line.joined',
  meaning:
    "A delivery of an ordered contract went to the back of its key's line. " +
    '`line` is the position of the event that began that line, which may be this one.',
  schema: deliveryRefSchema.extend({ line: positionSchema }),
  subject: aboutDelivery,
});

export const lineLeft = defineEvent({
  type: 'line.left',
  meaning: 'A delivery of an ordered contract ended, and no longer keeps back those behind it.',
  schema: deliveryRefSchema,
  subject: aboutDelivery,
});
