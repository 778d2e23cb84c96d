import {
  getNamedType,
  type GraphQLNamedType,
  type GraphQLSchema,
  type GraphQLType,
  isEnumType,
  isInputObjectType,
  isObjectType,
} from 'graphql';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useUrl } from '../shell/url.js';
import { Choice, Filter, matches } from '../ui/controls.js';
import { Section } from '../ui/screen.js';
import { Scroller } from '../ui/scroller.js';

const ROOTS = ['Query', 'Mutation', 'Subscription'];

interface Member {
  name: string;
  description?: string | null | undefined;
  type?: GraphQLType;
  args?: readonly Member[];
}

function membersOf(type: GraphQLNamedType | undefined): readonly Member[] {
  if (isObjectType(type) || isInputObjectType(type)) return Object.values<Member>(type.getFields());
  return isEnumType(type) ? type.getValues() : [];
}

export function SchemaBrowser({ schema }: { schema: GraphQLSchema }): ReactNode {
  const { type: name = 'Query', field } = useUrl().params;
  const type = schema.getType(name) ?? undefined;
  const others = Object.keys(schema.getTypeMap()).filter((one) => !one.startsWith('__') && !ROOTS.includes(one));
  const members = membersOf(type).filter((member) => matches(field, member.name, member.description ?? ''));
  return (
    <Section title="Schema">
      <div className="toolbar">
        <Choice
          label="Type"
          param="type"
          usual="Query"
          also={{ field: null }}
          options={[...ROOTS, ...others.sort()].map((one) => [one, one])}
        />
        <Filter label="Find in it" param="field" />
      </div>
      <Scroller key={name} label={`Members of ${name}`} className="card members">
        {type?.description && <p>{type.description}</p>}
        {members.length === 0 && field && <p className="quiet">Nothing in {name} matches.</p>}
        <ul className="entries">
          {members.map((member) => (
            <li key={member.name}>
              <code>
                <Signature of={member} />
              </code>
              <span className="quiet">{member.description}</span>
            </li>
          ))}
        </ul>
      </Scroller>
    </Section>
  );
}

function Signature({
  of: { name, args = [], type },
  isArgument = false,
}: {
  of: Member;
  isArgument?: boolean;
}): ReactNode {
  const url = useUrl();
  return (
    <>
      {isArgument ? name : <strong>{name}</strong>}
      {args.length > 0 && (
        <>
          (
          {args.map((one, place) => (
            <span key={one.name}>
              {place > 0 && ', '}
              <Signature of={one} isArgument />
            </span>
          ))}
          )
        </>
      )}
      {type && (
        <>
          : <Link href={url.with({ type: getNamedType(type).name, field: null })}>{String(type)}</Link>
        </>
      )}
    </>
  );
}
