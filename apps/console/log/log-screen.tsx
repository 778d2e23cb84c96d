import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql } from '../api/graphql.js';
import { useHub, useReading } from '../api/use-hub.js';
import { urlOf, useUrl } from '../shell/url.js';
import { Choice, Entry, Pager } from '../ui/controls.js';
import { number } from '../ui/format.js';
import { Screen, Split } from '../ui/screen.js';
import { Empty, Failure, Loaded, Loading } from '../ui/states.js';
import { Table } from '../ui/table.js';
import { Time } from '../ui/values.js';
import { CheckpointCard } from './checkpoint-card.js';
import { EventPanel, Subjects } from './event-panel.js';
import { findEvents, type Found, isPartial, PAGE } from './latest-events.js';

/** The build takes them from schemas/events.json. */
declare const EVENT_TYPES: string[];

const MOMENT = graphql(`
  query Moment($at: DateTime!) {
    asOf(time: $at) {
      position
    }
  }
`);

export function LogScreen({ position }: { position: string | undefined }): ReactNode {
  const { params } = useUrl();
  const { agent, run, type, at } = params;
  const moment = useHub(MOMENT, { at: at ?? '' }, { enabled: at !== undefined, isFixed: true });
  const cursor = /^[1-9]\d*$/.test(params.before ?? '') ? Number(params.before) : undefined;
  const filter = { agent, run, type, before: cursor ?? (moment.data && Number(moment.data.asOf.position) + 1) };
  const reading = useReading<Found>(['events', filter], (signal, known) => findEvents(filter, known, signal), {
    enabled: at === undefined || moment.data !== undefined,
    isFixed: filter.before !== undefined,
    isPartial,
  });
  const also = { before: null };

  return (
    <Screen
      title="Log"
      about={filter.before === undefined ? 'Newest first, as it happens' : `Before position ${number(filter.before)}`}
    >
      <CheckpointCard />
      <div className="toolbar">
        <Choice
          label="Type"
          param="type"
          also={also}
          options={[['', 'any'], ...EVENT_TYPES.map((one) => [one, one] as const)]}
        />
        <Entry label="Agent or operator" param="agent" also={also} />
        <Entry label="Run of the message" param="run" also={also} />
        <Entry label="Up to (empty for now)" param="at" type="datetime-local" also={also} />
      </div>
      <Split panel={position && <EventPanel position={position} closeUrl={urlOf('/log', params)} />}>
        {moment.error ? (
          <Failure error={moment.error} retry={moment.refetch} />
        ) : (
          <Loaded reading={reading}>{(found) => <Events found={found} selected={position} />}</Loaded>
        )}
      </Split>
    </Screen>
  );
}

function Events({ found, selected }: { found: Found; selected: string | undefined }): ReactNode {
  const { params } = useUrl();
  return (
    <>
      {isPartial(found) && <Loading>Searching back from position {number(found.after)}…</Loading>}
      <Table
        label="Events"
        rows={found.events}
        keyOf={({ position }) => position}
        isSelected={({ position }) => position === selected}
        figures={['Position']}
        columns={{
          Position: ({ position }) => number(position),
          Event: ({ position, type }) => (
            <Link className="lead" href={urlOf(`/log/${position}`, params)}>
              {type}
            </Link>
          ),
          By: ({ actor }) => actor,
          Time: ({ at }) => <Time at={at} precise />,
          ...(selected === undefined && { About: ({ data }: Found['events'][number]) => <Subjects of={data} /> }),
        }}
        empty={
          !isPartial(found) && (
            <Empty title="No event matches">Names must be given in full. You see only the events of your teams.</Empty>
          )
        }
      />
      <Pager param="before" next={found.events[PAGE - 1]?.position} first="Latest" onward="Earlier" />
    </>
  );
}
