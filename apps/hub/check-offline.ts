import type { Plan } from '#protocol';
import { planOffline } from '#registry';
import { model } from './capabilities.js';

/** The hub's own check of a manifest, with no database. `base` stands for all that is registered. */
export function checkOffline(manifest: unknown, base?: unknown): Plan {
  return planOffline(model, manifest, base);
}
