// The wire format, shared by the hub and its clients. No I/O.
export * from './arguments.js';
export * from './authority.js';
export * from './context.js';
export * from './digest.js';
export * from './duration.js';
export * from './errors.js';
export * from './invitation.js';
export * from './issues.js';
export * from './keys.js';
export * from './limits.js';
export * from './manifest.js';
export * from './message.js';
export * from './names.js';
export * from './plan.js';
export * from './printable.js';
export * from './seal.js';
export * from './strict-json.js';
