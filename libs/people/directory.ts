import { type IQueryHandler, Query, QueryHandler } from '@nestjs/cqrs';
import {
  Access,
  type Assignment,
  assignmentsOf,
  type Caller,
  type Group,
  groups,
  operators,
  people,
  type Person,
} from '#identity';
import { bodies, EventLog, parseBody } from '#log';
import type { Profile } from './provider.js';

export interface PersonView extends Omit<Person, 'account' | 'profile'>, Profile {
  assignments: Assignment[];
  retired: boolean;
}

export interface Me {
  name: string;
  namespace: string;
  assignments: readonly Assignment[];
  person: PersonView | undefined;
}

export class DescribeCaller extends Query<Me> {
  constructor(readonly caller: Caller) {
    super();
  }
}

@QueryHandler(DescribeCaller)
export class DescribeCallerHandler implements IQueryHandler<DescribeCaller> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller }: DescribeCaller): Promise<Me> {
    const access = Access.of(caller, await this.log.registry(caller.namespace));
    const [person] = await describe(this.log, access, [access.registry.get(people, caller) ?? []].flat());
    return { name: caller.name, namespace: caller.namespace, assignments: access.assignments, person };
  }
}

export class ListPeople extends Query<PersonView[]> {
  constructor(readonly caller: Caller) {
    super();
  }
}

@QueryHandler(ListPeople)
export class ListPeopleHandler implements IQueryHandler<ListPeople> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller }: ListPeople): Promise<PersonView[]> {
    const access = Access.of(caller, await this.log.registry(caller.namespace));
    access.require('observe');
    const seen = access.registry.rows(people).filter(({ name }) => name === caller.name || access.covers(undefined));
    return describe(this.log, access, seen);
  }
}

export class ListGroups extends Query<Group[]> {
  constructor(readonly caller: Caller) {
    super();
  }
}

@QueryHandler(ListGroups)
export class ListGroupsHandler implements IQueryHandler<ListGroups> {
  constructor(private readonly log: EventLog) {}

  async execute({ caller }: ListGroups): Promise<Group[]> {
    const access = Access.of(caller, await this.log.registry(caller.namespace));
    access.require('observe');
    return access.covers(undefined) ? access.registry.rows(groups) : [];
  }
}

/** A profile is erasable text, so another person's takes the right to bodies. */
async function describe(log: EventLog, access: Access, found: readonly Person[]): Promise<PersonView[]> {
  const { caller, registry } = access;
  const readsAll = access.within('readBodies').covers(undefined);
  const readable = found.flatMap(({ name, profile }) =>
    readsAll || name === caller.name ? { position: profile } : [],
  );
  const rows = readable.length > 0 ? await log.database.rows(bodies.select(caller.namespace, readable)) : [];
  const profiles = new Map(rows.map((row) => [row.position, parseBody<Profile>(row)]));
  return found.flatMap((person) => {
    const operator = registry.get(operators, person);
    if (!operator) return [];
    const { email = null, displayName = null } = profiles.get(person.profile) ?? {};
    return { ...person, email, displayName, retired: operator.retired, assignments: assignmentsOf(registry, operator) };
  });
}
