// What waits for a person, and the alerts that tell them. The layers above fill both from their own projections.
import type { Capability } from '#log';
import { alerts } from './alerts.js';
import { items } from './items.js';

export { raiseAlert } from './alerts.js';
export { closeItem, openItem } from './items.js';
export { teamsOf } from './teams.js';

export const inbox: Capability = {
  projections: [{ tables: [items, alerts], reactions: [] }],
  typeDefs: '',
  providers: [],
};
