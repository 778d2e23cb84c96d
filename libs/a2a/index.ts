// The A2A gateway: agent cards, and A2A's JSON-RPC as the hub's own operations. It keeps no state.
export { publicCard, type Signer } from './card.js';
export { type Answer, answerCall } from './json-rpc.js';
export { offerOf } from './offer.js';
