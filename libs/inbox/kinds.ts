/** What can wait for a person. The GraphQL enum is generated from this table, so a new kind is one line here. */
export const ITEM_KINDS = {
  DEAD_LETTER: "A delivery that failed for good. The subject is the dead letter's id.",
  ESCALATION: "A task that was handed to a person. The subject is the task's id.",
  APPROVAL: "A message or an effect that is held until it is approved. The subject is the approval's id.",
  EFFECT_UNKNOWN: "An effect with an intent and no receipt. The subject is the effect's key.",
  MEMORY_PROPOSAL: "A canonical entry that waits to be confirmed. The subject is the proposed version's id.",
  VERDICT: "A reply that is held until it has a verdict. The subject is the reply's id.",
  SUSPECT: "A delivery that is held because it rests on something retracted. The subject is the delivery's id.",
  WEBHOOK_FAILING: "A webhook whose receiver does not take its alerts. The subject is the webhook's name.",
} as const;

export type ItemKind = keyof typeof ITEM_KINDS;

/** Each item raises an alert of its own kind. The others need no decision, so they open no item. */
export type AlertKind = ItemKind | 'BUDGET_EXCEEDED' | 'CONSUMED_SUSPECT';
