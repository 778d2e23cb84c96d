import { json } from '@codemirror/lang-json';
import { graphql as graphqlLanguage } from 'cm6-graphql';
import { buildClientSchema, getIntrospectionQuery, type GraphQLSchema, type IntrospectionQuery } from 'graphql';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { errorOf, messageOf } from '../api/http.js';
import { send } from '../api/request.js';
import { useReading } from '../api/use-hub.js';
import { useUrl } from '../shell/url.js';
import { Json } from '../ui/json.js';
import { Screen, Section } from '../ui/screen.js';
import { Empty, Failure, Loaded, Loading } from '../ui/states.js';
import { Editor } from './editor.js';
import { execute } from './execute.js';
import { SchemaBrowser } from './schema-browser.js';

const WELCOME = `# Ctrl-Space completes, and Ctrl-Enter runs.
{
  me {
    name
    assignments { role teams }
  }
  namespace { name position }
}
`;
const JSON_LANGUAGE = json();
/** Of a subscription's results, the latest. */
const KEPT = 20;
/** A longer URL could be refused by the hub on a reload. */
const MAX_URL_LENGTH = 8000;

async function readSchema(signal: AbortSignal): Promise<GraphQLSchema> {
  const { data, errors } = await send<IntrospectionQuery>({ query: getIntrospectionQuery() }, signal);
  if (!data) throw errorOf(errors?.[0] ?? { message: 'The hub gave no schema.' });
  return buildClientSchema(data);
}

export function ExplorerScreen(): ReactNode {
  return (
    <Screen title="Explorer" about="The hub's GraphQL API, with your roles. A mutation here is real.">
      <Loaded reading={useReading(['schema'], readSchema, { isFixed: true })}>
        {(schema) => <Explorer schema={schema} />}
      </Loaded>
    </Screen>
  );
}

/** What a URL brings is only put in the editor. Nothing runs until the viewer asks. */
function Explorer({ schema }: { schema: GraphQLSchema }): ReactNode {
  const url = useUrl();
  const [query, setQuery] = useState(url.params.query ?? WELCOME);
  const [variables, setVariables] = useState(url.params.variables ?? '');
  // The editors are made anew when the URL comes to hold another operation than theirs, as after Back.
  const [brought, setBrought] = useState({ query: url.params.query, variables: url.params.variables, edition: 0 });
  if (brought.query !== url.params.query || brought.variables !== url.params.variables) {
    const { query: next, variables: given } = url.params;
    const isNew = next !== undefined && (next !== query || (given ?? '') !== variables);
    setBrought({ query: next, variables: given, edition: brought.edition + Number(isNew) });
    if (isNew) {
      setQuery(next);
      setVariables(given ?? '');
    }
  }
  const language = useMemo(() => graphqlLanguage(schema), [schema]);
  const [running, setRunning] = useState<AbortController>();
  const [results, setResults] = useState<unknown[]>([]);
  const [failure, setFailure] = useState<Error>();
  const [isStopped, setStopped] = useState(false);
  useEffect(() => () => running?.abort(), [running]);

  const run = async (): Promise<void> => {
    if (running) return;
    const controller = new AbortController();
    setRunning(controller);
    setResults([]);
    setFailure(undefined);
    const fits = url.with({ query, variables }).length <= MAX_URL_LENGTH;
    url.set(fits ? { query, variables } : { query: null, variables: null }, { replace: true });
    try {
      for await (const result of execute(query, variables, controller.signal))
        setResults((earlier) => [result, ...earlier].slice(0, KEPT));
    } catch (error) {
      if (!controller.signal.aborted) setFailure(new Error(messageOf(error)));
    }
    setStopped(controller.signal.aborted);
    setRunning(undefined);
  };
  const button = (
    <button className="primary" onClick={() => (running ? running.abort() : void run())}>
      {running ? 'Stop' : 'Run'}
    </button>
  );
  return (
    <div className="explorer">
      <div className="stack" key={brought.edition}>
        <Section title="Operation" actions={button}>
          <Editor label="Operation" initial={query} language={language} onChange={setQuery} onRun={() => void run()} />
        </Section>
        <Section title="Variables">
          <Editor
            label="Variables"
            initial={variables}
            language={JSON_LANGUAGE}
            onChange={setVariables}
            onRun={() => void run()}
          />
        </Section>
      </div>
      <Section title="Result">
        {failure && <Failure error={failure} />}
        {running && (
          <Loading>
            {results.length > 0
              ? `Listening until its token expires. The latest ${KEPT} are kept, newest first.`
              : 'Waiting for the hub…'}
          </Loading>
        )}
        {results.length > 0 && <Json label="Result" value={results.length === 1 ? results[0] : results} />}
        {results.length === 0 &&
          !running &&
          !failure &&
          (isStopped ? (
            <Empty title="Stopped before any answer">The hub may have carried out a mutation all the same.</Empty>
          ) : (
            <Empty title="Nothing has run yet">Queries, mutations and subscriptions all work.</Empty>
          ))}
      </Section>
      <SchemaBrowser schema={schema} />
    </div>
  );
}
