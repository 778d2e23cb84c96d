// Deterministic checks of what agents did, over a run or a period. They read events and headers, and never a body.
import type { Capability } from '#log';
import { EvaluateHandler } from './evaluate.js';
import { EvaluationResolver, typeDefs } from './resolver.js';

export const evaluation: Capability = { typeDefs, providers: [EvaluationResolver, EvaluateHandler] };
