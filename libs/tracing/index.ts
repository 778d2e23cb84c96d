// The hub's part of a message's trace.
export { HubSpans } from './hub-spans.js';
