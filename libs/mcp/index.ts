// The Model Context Protocol, translated into what a gateway's delegate can do.
export { serveMcp } from './serve.js';
