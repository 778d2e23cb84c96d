import { on, type Projection, Table } from '#log';
import { personRecognised } from './events.js';
import { operators } from './principals.js';

/** An operator that the identity provider vouches for. It has no key, and no roles but those of its groups. */
export interface Person {
  name: string;
  issuer: string;
  /** A digest of the issuer and the subject, since some providers use an email address as the subject. */
  account: string;
  /** The mapped groups that it was in when it last signed in. */
  groups: string[];
  /** The position of the event whose erasable text has its email and display name. */
  profile: number;
}

export const people = new Table<Person, 'name'>({
  name: 'people',
  kind: 'registry',
  key: ['name'],
  columns: { name: 'text', issuer: 'text', account: 'text', groups: 'json', profile: 'bigint' },
});

export const peopleProjection: Projection = {
  tables: [people],
  reactions: [
    on(personRecognised, {
      evolve: (view, { data: { name, issuer, account, groups }, position }) => {
        view.put(people, { name, issuer, account, groups, profile: position });
        if (!view.get(operators, { name })) view.put(operators, { name, roles: [], teams: [], retired: false });
      },
    }),
  ],
};
