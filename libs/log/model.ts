import type { Event, EventType } from './event.js';
import type { Need } from './need.js';
import { subtrees } from './subtrees.js';
import type { AnyTable } from './table.js';
import type { WritableView } from './view.js';

/** How one type of event changes a projection. It decides nothing, so a rebuild gives the same rows. */
export interface Reaction<Data = unknown> {
  readonly to: EventType<Data>;
  /** The rows that `evolve` reads, so that a rebuild can load those of many events at once. */
  needs?(event: Event<Data>): readonly Need[];
  evolve(view: WritableView, event: Event<Data>): void;
}

export function on<Data>(to: EventType<Data>, reaction: Omit<Reaction<Data>, 'to'>): Reaction<Data> {
  return { to, ...reaction };
}

/** Tables that follow from the log alone. */
export interface Projection {
  readonly tables: readonly AnyTable[];
  readonly reactions: readonly Reaction[];
}

/** What one capability adds to the log. */
export interface ModelPart {
  readonly events?: readonly EventType[];
  readonly projections?: readonly Projection[];
}

/** Every type of event and every projection that a hub knows. */
export class Model {
  readonly events: ReadonlyMap<string, EventType>;
  readonly projections: readonly Projection[];
  readonly tables: readonly AnyTable[];
  readonly registryTables: readonly AnyTable[];
  private readonly reactions = new Map<EventType, Reaction[]>();

  constructor(parts: readonly ModelPart[]) {
    const projections = parts.flatMap((part) => part.projections ?? []);
    this.projections = projections;
    this.events = new Map(parts.flatMap((part) => part.events ?? []).map((event) => [event.type, event]));
    this.tables = [subtrees, ...projections.flatMap((projection) => projection.tables)];
    this.registryTables = this.tables.filter((table) => table.definition.kind === 'registry');

    const reactions = projections.flatMap((projection) => projection.reactions);
    for (const event of this.events.values()) {
      this.reactions.set(
        event,
        reactions.filter(({ to }) => to === event),
      );
    }
  }

  needs<Data>(type: EventType<Data>, event: Event<Data>): Need[] {
    return this.reactionsTo(type).flatMap((reaction) => reaction.needs?.(event) ?? []);
  }

  evolve<Data>(view: WritableView, type: EventType<Data>, event: Event<Data>): void {
    for (const reaction of this.reactionsTo(type)) reaction.evolve(view, event);
  }

  private reactionsTo(type: EventType): readonly Reaction[] {
    const reactions = this.reactions.get(type);
    // An event that the model does not list could be written, and never rebuilt.
    if (!reactions) throw new Error(`The model does not list the event ${type.type}.`);
    return reactions;
  }
}
