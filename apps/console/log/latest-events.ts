// The latest events that match. The log is searched a stretch at a time, so that a filter that seldom matches shows
// what it has found at once, and no refresh reads the same stretch again.
import { graphql, type ResultOf } from '../api/graphql.js';
import { ask } from '../api/request.js';

export const PAGE = 100;
const FIRST_STRETCH = 50_000;
/** Each further stretch is this many times all that has been searched. */
const GROWTH = 4;

const HEAD = graphql(`
  query Head {
    namespace {
      position
      epoch
    }
  }
`);
const EVENTS = graphql(`
  query Events($after: Position!, $before: Position!, $last: Int!, $agent: String, $run: ID, $types: [String!]) {
    events(after: $after, before: $before, last: $last, agent: $agent, run: $run, types: $types) {
      position
      type
      at
      actor
      data
    }
  }
`);

export type LogEvent = ResultOf<typeof EVENTS>['events'][number];

export interface EventFilter {
  agent: string | undefined;
  run: string | undefined;
  type: string | undefined;
  /** A position. Without it, up to the log's end. */
  before: number | undefined;
}

/** The matches among the positions above `after` and below `before`, newest first. */
export interface Found {
  epoch: number;
  after: number;
  before: number;
  events: LogEvent[];
}

export function isPartial({ after, events }: Found): boolean {
  return after > 0 && events.length < PAGE;
}

/** Adds to `known` the next stretch back or, once the page is full, what has been appended since. */
export async function findEvents(
  { type, before: asked = Infinity, ...filter }: EventFilter,
  known: Found | undefined,
  signal: AbortSignal,
): Promise<Found> {
  const between = async (after: number, before: number): Promise<LogEvent[]> => {
    const page = { after: String(after), before: String(before), last: PAGE, types: type ? [type] : null };
    return (await ask(EVENTS, { ...filter, ...page }, signal)).events.reverse();
  };
  const { position, epoch } = (await ask(HEAD, {}, signal)).namespace;
  const end = Math.min(asked, Number(position) + 1);
  // After a restore the same positions hold other events.
  const found = known?.epoch === epoch ? known : { epoch, after: end - 1, before: end, events: [] };

  if (!isPartial(found))
    return {
      ...found,
      before: end,
      events: [...(await between(found.before - 1, end)), ...found.events].slice(0, PAGE),
    };
  // A run's events are found from its messages, however far back they are.
  const stretch = filter.run ? Infinity : Math.max(FIRST_STRETCH, GROWTH * (found.before - found.after));
  const after = Math.max(found.after - stretch, 0);
  return { ...found, after, events: [...found.events, ...(await between(after, found.after + 1))].slice(0, PAGE) };
}
