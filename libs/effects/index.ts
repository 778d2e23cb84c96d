// What handlers do outside the hub: intents, receipts, and a person's word where there is no receipt.
import type { Capability } from '#log';
import { Hooks } from '#messaging';
import { BeginEffectHandler } from './begin-effect.js';
import { doubtOpenIntents } from './doubt.js';
import { effectsProjection } from './effects.js';
import { EndEffectHandler } from './end-effect.js';
import * as events from './events.js';
import { ResolveEffectHandler } from './resolve-effect.js';
import { EffectReaders, EffectsResolver, ItemEffectResolver, MessageEffectsResolver, typeDefs } from './resolver.js';

export { EffectReader, type EffectView } from './effect-reader.js';
export { effects as effectRows, effectsOfMessage } from './effects.js';

export const effectHooks = new Hooks([], [], [doubtOpenIntents]);

export const effects: Capability = {
  events: Object.values(events),
  projections: [effectsProjection],
  typeDefs,
  providers: [
    EffectsResolver,
    MessageEffectsResolver,
    ItemEffectResolver,
    EffectReaders,
    BeginEffectHandler,
    EndEffectHandler,
    ResolveEffectHandler,
  ],
};
