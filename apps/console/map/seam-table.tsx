import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { urlOf } from '../shell/url.js';
import { duration, number } from '../ui/format.js';
import { Section } from '../ui/screen.js';
import { Table } from '../ui/table.js';
import { Badge, ContractLink, Hop } from '../ui/values.js';
import { AGEING_MS, type Seam } from './seams.js';

/** All that the graph's edges show, as text. The worst come first. */
export function SeamTable({
  title,
  seams,
  isPast,
}: {
  title: string;
  seams: readonly Seam[];
  isPast: boolean;
}): ReactNode {
  return (
    <Section title={title}>
      <Table
        label="Seams"
        rows={seams.toSorted(
          (a, b) => b.deadLetters - a.deadLetters || b.waiting - a.waiting || b.messages - a.messages,
        )}
        keyOf={({ sender, reader, contract }) => `${sender} ${reader} ${contract}`}
        figures={['Messages', 'Mean wait', 'Retried', 'Dead now', 'Waiting']}
        columns={{
          Seam: ({ sender, reader }) => <Hop from={sender} to={reader} />,
          Contract: ({ contract, reader, isDeclared }) => (
            <span className="several">
              <ContractLink to={contract} />
              {!isDeclared && reader && <Badge tone="warn">not declared</Badge>}
            </span>
          ),
          Messages: ({ messages, waiting, deadLetters }) =>
            messages + waiting + deadLetters === 0 ? <Badge>unused</Badge> : number(messages),
          'Mean wait': ({ meanWaitMs }) => meanWaitMs !== null && duration(meanWaitMs),
          Retried: ({ retried }) => retried > 0 && number(retried),
          'Dead now': ({ sender, reader, contract, deadLetters }) =>
            deadLetters > 0 && (
              <Link href={urlOf('/inbox', { show: 'DEAD_LETTER', sender, reader, contract })}>
                <Badge tone="bad">{number(deadLetters)}</Badge>
              </Link>
            ),
          ...(!isPast && {
            Waiting: ({ waiting, oldestWaitMs }: Seam) =>
              oldestWaitMs >= AGEING_MS ? (
                <Badge tone="warn">
                  {number(waiting)} for {duration(oldestWaitMs)}
                </Badge>
              ) : (
                waiting > 0 && number(waiting)
              ),
          }),
        }}
        empty="None that your roles let you see is declared, or was used."
      />
    </Section>
  );
}
