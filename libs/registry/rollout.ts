/** The order in which a seam can move between two versions that neither side can read as the other. */
export function rolloutFor({
  reader,
  writers,
  from,
  to,
}: {
  reader: string;
  writers: readonly string[];
  from: string;
  to: string;
}): string[] {
  const senders = writers.join(', ');
  return [
    `Register ${to}, and list both ${from} and ${to} under the reads of ${reader}. Apply that, then deploy ${reader} with a handler for each.`,
    `Once every reader has, list both under the sends of ${senders}. Apply that, then deploy ${senders} to send ${to}.`,
    `Drop ${from} from the sends of ${senders}, and wait for its queued messages to settle.`,
    `Drop ${from} from the reads of ${reader}, and retire it.`,
  ];
}
