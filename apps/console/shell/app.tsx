import { useQuery } from '@tanstack/react-query';
import { lazy, type ReactNode, Suspense } from 'react';
import { Link, Redirect, Route, Switch, useLocation } from 'wouter';
import { AgentScreen } from '../agents/agent-screen.js';
import { AgentsScreen } from '../agents/agents-screen.js';
import { hasCode } from '../api/http.js';
import { ask } from '../api/request.js';
import { cache, forgetReadings, SESSION_KEY } from '../api/use-hub.js';
import { ContractScreen } from '../contracts/contract-screen.js';
import { ContractsScreen } from '../contracts/contracts-screen.js';
import { InboxScreen } from '../inbox/inbox-screen.js';
import { LogScreen } from '../log/log-screen.js';
import { MapScreen } from '../map/map-screen.js';
import { RunScreen } from '../run/run-screen.js';
import { RunsScreen } from '../run/runs-screen.js';
import { Screen } from '../ui/screen.js';
import { Empty, Failure, Loading } from '../ui/states.js';
import { CrashGuard } from './crash-guard.js';
import { Frame } from './frame.js';
import { Doorway, SignIn } from './sign-in.js';
import { ME, type Me, Viewer } from './viewer.js';

const ExplorerScreen = lazy(async () => ({ default: (await import('../explorer/explorer-screen.js')).ExplorerScreen }));

/** So that a change of roles reaches an open tab. */
const RECHECK_MS = 60_000;

/** Null where nobody is signed in. What was read as another viewer, or under other roles, is forgotten. */
async function readViewer(): Promise<Me | null> {
  const me = await ask(ME, {}).then(
    (answer) => answer.me,
    (refusal: unknown) => (hasCode(refusal, 'UNAUTHENTICATED') ? null : Promise.reject(refusal)),
  );
  if (JSON.stringify(me) !== JSON.stringify(cache.getQueryData(SESSION_KEY))) forgetReadings();
  return me;
}

export function App(): ReactNode {
  const [path] = useLocation();
  const {
    data: me,
    error,
    refetch,
  } = useQuery({ queryKey: SESSION_KEY, queryFn: readViewer, refetchInterval: RECHECK_MS });
  if (me === null) return <SignIn />;
  if (!me) return <Doorway>{error ? <Failure error={error} retry={refetch} /> : <Loading />}</Doorway>;
  return (
    <Viewer key={JSON.stringify(me)} value={me}>
      <Frame me={me}>
        <CrashGuard key={path.split('/')[1]}>
          <Suspense fallback={<Loading />}>
            <Screens />
          </Suspense>
        </CrashGuard>
      </Frame>
    </Viewer>
  );
}

/** The hub lists these paths too, in its console controller. */
function Screens(): ReactNode {
  return (
    <Switch>
      <Route path="/">
        <Redirect to="/inbox" replace />
      </Route>
      <Route path="/inbox">
        <InboxScreen />
      </Route>
      <Route path="/map">
        <MapScreen />
      </Route>
      <Route path="/runs">
        <RunsScreen />
      </Route>
      <Route path="/runs/:id">{({ id }) => <RunScreen messageId={id.replace(/%3A/i, ':')} />}</Route>
      <Route path="/contracts">
        <ContractsScreen />
      </Route>
      <Route path="/contracts/:name">{({ name }) => <ContractScreen name={name} />}</Route>
      <Route path="/agents">
        <AgentsScreen />
      </Route>
      <Route path="/agents/:name">{({ name }) => <AgentScreen name={name} />}</Route>
      <Route path="/log/:position?">{({ position }) => <LogScreen position={position} />}</Route>
      <Route path="/explorer">
        <ExplorerScreen />
      </Route>
      <Route>
        <Screen title="Not found">
          <Empty title="The console has no such page">
            <Link href="/inbox">Go to the inbox</Link>
          </Empty>
        </Screen>
      </Route>
    </Switch>
  );
}
