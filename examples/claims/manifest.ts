// For `spine apply`: these agents, with every contract that they send or read.
export { decider } from './decider.js';
export { extractor } from './extractor.js';
export { intake } from './intake.js';
export { payer } from './payer.js';
export { scorer } from './scorer.js';
