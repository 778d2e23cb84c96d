import { type ReactNode, useMemo } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { memberOf } from '../ui/json-text.js';
import { JsonText } from '../ui/json.js';
import { Section } from '../ui/screen.js';
import { Facts, Words } from '../ui/values.js';

export const BODY = graphql(`
  fragment Body on Message {
    body
    erased
  }
`);

interface Words {
  key?: string;
  objective?: string;
}

export function keyIn(body: string | null): string | undefined {
  return (JSON.parse(body ?? '{}') as Words).key;
}

export function Payload({
  of: { body, erased },
  title = 'Payload',
}: {
  of: ResultOf<typeof BODY>;
  title?: string;
}): ReactNode {
  const { key, objective, payload } = useMemo(
    () => ({ ...(JSON.parse(body ?? '{}') as Words), payload: memberOf(body ?? '{}', 'payload') }),
    [body],
  );
  return (
    <Section title={title}>
      <Facts of={{ 'Business key': key && <Words>{key}</Words>, Objective: objective && <Words>{objective}</Words> }} />
      {payload === undefined ? (
        <p className="quiet">{erased ? 'It has been erased.' : 'Your roles do not let you read it.'}</p>
      ) : (
        <JsonText label={title} text={payload} />
      )}
    </Section>
  );
}
