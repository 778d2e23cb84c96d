// The store: an append-only log per namespace, group commit, and projections that commit with it.
export type { Capability } from './capability.js';
export { type Breach, Discontinued, extendsTree, treeHeadOf } from './continuity.js';
export { type Decision, type Recorder, SILENCE_MS } from './draft.js';
export {
  defineEvent,
  type Entry,
  entrySchema,
  type Erasable,
  erasable,
  type Event,
  type EventType,
  isoTime,
  positionSchema,
  timeSchema,
} from './event.js';
export { EventLog } from './event-log.js';
export { type Head, readHeads } from './head.js';
export { type Imported, importLog } from './import-log.js';
export { lookup } from './lookup.js';
export { Model, on, type Projection, type Reaction } from './model.js';
export type { Need, Source } from './need.js';
export { allOf, type Observer } from './observer.js';
export type { Actor, Plan, Proposal } from './proposal.js';
export { rebuild, type Rebuilt } from './rebuild.js';
export { Rehearsal } from './rehearsal.js';
export { perRegistry, Registry } from './registry.js';
export { eventsOfTypes, Replay } from './replay.js';
export { bodies, type BodyRow, type EventRow, events, parseBody, parseEntry, type Stored } from './stored.js';
export { hashSpans } from './subtrees.js';
export { Table } from './table.js';
export type { View, WritableView } from './view.js';
export { APPENDED } from './wakeups.js';
