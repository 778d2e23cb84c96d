// shared-spine/sdk. All that is exported here is a promise to users.
export {
  type Applied,
  type Attester,
  type Break,
  type Enrolment,
  type ErrorCode,
  type KeyFile,
  type ManifestInput as Manifest,
  type Plan,
  type Receipt,
  type RecordKind,
  SpineError,
} from '#protocol';
export { type Agent, agent, type AgentOptions } from './agent.js';
export type { Message } from './attempt.js';
export type { Approval, Authority, Grant } from './authority.js';
export { type Client, connect, type EventFilter, type LogEvent } from './client.js';
export type { ConnectOptions } from './connection.js';
export { type Context, Decline, type Handler, Rejection } from './context.js';
export { type Contract, contract, type ContractOptions, type Payload, type Reading, type Task } from './contract.js';
export { manifestOf } from './declaration.js';
export type { Notice, Submission } from './duties.js';
export type { EffectOptions } from './effects.js';
export { enrol } from './enrol.js';
export type { Branches, Joined, JoinOptions } from './join.js';
export type { PublishOptions, SendOptions } from './outbox.js';
export type { Circle, WriteOptions } from './record-writes.js';
export type { ReadOptions, ReadVersion, RecallOptions, Records, RecordVersion } from './records.js';
export { digestOf, type Reference } from './references.js';
export { type RequestOptions, TaskError } from './request.js';
export { type Tool, tool, type ToolCall, type ToolOptions } from './tool.js';
export type { Assessment, Standing, Verdict, Verification } from './trust.js';
export type { Budget, Usage } from './usage.js';
export { signIn, type SignInOptions, signOut } from './sign-in.js';
