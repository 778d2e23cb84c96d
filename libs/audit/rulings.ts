import type { Entry } from '#log';

export interface RecordedRuling {
  position: number;
  at: string;
  /** The message that was sent, or whose handler wanted the effect. */
  messageId: string;
  agent: string;
  action: 'SEND' | 'EFFECT';
  outcome: 'allow' | 'approve' | 'deny';
  policy: number;
  rules: string[];
}

interface Judged {
  id: string;
  message: number;
  policy?: number;
  rule: string;
  requirements: { rule: string }[];
  effectOf?: { id: string };
}

/** How the policy judged each send and effect, as the events recorded it. No rule is evaluated again. */
export function rulingsIn(entries: readonly Entry[]): RecordedRuling[] {
  const rulings = new Map<number, RecordedRuling>();
  for (const { type, position, at, actor: agent, data } of entries) {
    const { id, message, policy = 0, rule, requirements, effectOf } = data as Judged;
    const allowed = { position, at, messageId: id, agent, policy, outcome: 'allow' as const, rules: [] };
    if (type === 'message.published') rulings.set(position, { ...allowed, action: 'SEND' });
    if (type === 'effect.begun') rulings.set(position, { ...allowed, action: 'EFFECT' });
    if (type === 'effect.denied')
      rulings.set(position, { ...allowed, action: 'EFFECT', outcome: 'deny', rules: [rule] });
    if (type !== 'approval.requested') continue;

    const held = { outcome: 'approve' as const, rules: requirements.map((requirement) => requirement.rule) };
    const send = rulings.get(message);
    if (effectOf) rulings.set(position, { ...allowed, messageId: effectOf.id, action: 'EFFECT', ...held });
    else if (send) rulings.set(message, { ...send, ...held });
  }
  return [...rulings.values()];
}
