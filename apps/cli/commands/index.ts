import type { Command } from 'commander';
import { access } from './access.js';
import { agents } from './agents.js';
import { answer } from './answer.js';
import { apply } from './apply.js';
import { audit } from './audit/index.js';
import { bridge } from './bridge.js';
import { cancel } from './cancel.js';
import { check } from './check.js';
import { consoleLink } from './console.js';
import { contracts } from './contracts.js';
import { deadLetters } from './dead-letters/index.js';
import { distribute } from './distribute.js';
import { drift } from './drift.js';
import { effects } from './effects/index.js';
import { erase } from './erase.js';
import { evaluate } from './eval/index.js';
import { events } from './events.js';
import { gen } from './gen.js';
import { impact } from './impact.js';
import { inbox } from './inbox.js';
import { invitations } from './invitations.js';
import { invite } from './invite.js';
import { join } from './join.js';
import { judge } from './judge.js';
import { keys } from './keys/index.js';
import { lineage } from './lineage.js';
import { locks } from './locks.js';
import { login } from './login.js';
import { logout } from './logout.js';
import { mcp } from './mcp/index.js';
import { message } from './message.js';
import { namespaces } from './namespaces.js';
import { pause, resume } from './pause.js';
import { approvals, authority, rules } from './policy/index.js';
import { publish } from './publish.js';
import { quotas } from './quotas.js';
import { reassign } from './reassign.js';
import { rebuild } from './rebuild.js';
import { records } from './records/index.js';
import { affected, clear, retract } from './retraction/index.js';
import { run } from './run.js';
import { seam } from './seam.js';
import { serve } from './serve.js';
import { task } from './task.js';
import { teams } from './teams.js';
import { token } from './token.js';
import { trackRecords } from './track-records.js';
import { traffic } from './traffic.js';
import { webhooks } from './webhooks/index.js';
import { why } from './why/index.js';

/** Each adds one command to the program. Help lists them in this order. */
export const COMMANDS: readonly ((program: Command) => void)[] = [
  serve,
  check,
  apply,
  keys,
  token,
  login,
  logout,
  consoleLink,
  invite,
  invitations,
  join,
  agents,
  contracts,
  access,
  gen,
  mcp,
  bridge,
  publish,
  message,
  task,
  run,
  records,
  lineage,
  affected,
  impact,
  seam,
  drift,
  traffic,
  teams,
  evaluate,
  trackRecords,
  quotas,
  events,
  why,
  rules,
  authority,
  inbox,
  approvals,
  judge,
  answer,
  cancel,
  retract,
  clear,
  reassign,
  pause,
  resume,
  effects,
  deadLetters,
  locks,
  webhooks,
  erase,
  namespaces,
  audit,
  rebuild,
  distribute,
];
