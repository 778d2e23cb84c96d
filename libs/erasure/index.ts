// Removing personal data and leaving the log whole: on request, or once a retention period has run out.
import type { Capability } from '#log';
import { EraseHandler } from './erase-messages.js';
import { EraseTextHandler } from './erase-text.js';
import { Eraser } from './eraser.js';
import { erasuresProjection } from './erasures.js';
import * as events from './events.js';
import { ErasureResolver, typeDefs } from './resolver.js';
import { Retention, retentionProjection } from './retention.js';
import { textsProjection } from './texts.js';

export { eraseExposedEndpoints } from './exposed-endpoints.js';
export { Eraser, Retention };

/** The other capabilities, and erasure of all the text that their events have. */
export function withErasure(others: readonly Capability[]): Capability[] {
  const texts = textsProjection(others.flatMap((other) => other.events ?? []));
  const erasure: Capability = {
    events: Object.values(events),
    projections: [texts, erasuresProjection, retentionProjection],
    typeDefs,
    providers: [ErasureResolver, EraseHandler, EraseTextHandler, Eraser, Retention],
  };
  return [...others, erasure];
}
