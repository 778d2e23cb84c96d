// Lets a gateway act as its authenticated caller, so that one for another protocol only has to translate.
export { Delegate, type Handling, type Host } from './delegate.js';
export type { Draft } from './draft.js';
