// What the screens read, kept fresh by asking again. A stream of events would flood a browser on a busy hub.
import { keepPreviousData, type Query, QueryCache, QueryClient, useQuery } from '@tanstack/react-query';
import type { TadaDocumentNode } from 'gql.tada';
import { createContext, use } from 'react';
import { hasCode, isFinal } from './http.js';
import { ask, textOf } from './request.js';

const REFRESH_MS = 2000;
/** A slow query is repeated less often, so that an open tab keeps the hub busy for a tenth of the time at most. */
const REST_FACTOR = 10;

export const SESSION_KEY = ['session'];

export const cache: QueryClient = new QueryClient({
  queryCache: new QueryCache({
    onError: (error, query) => {
      if (query.queryKey[0] === SESSION_KEY[0]) return;
      lastErrors.set(query, error);
      const isForbidden = hasCode(error, 'FORBIDDEN');
      if (isForbidden) query.setState({ data: undefined });
      if (isForbidden || hasCode(error, 'UNAUTHENTICATED')) void cache.invalidateQueries({ queryKey: SESSION_KEY });
    },
  }),
  defaultOptions: {
    // A hub on this machine answers even where the browser has no network.
    queries: { retry: false, networkMode: 'always', gcTime: 60_000 },
    mutations: { networkMode: 'always' },
  },
});

export function forgetReadings(): void {
  cache.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== SESSION_KEY[0] });
}

/** False while the viewer has paused all refreshing. */
export const Live = createContext(true);

/** It has neither `data` nor `error` before the first answer, and both after a refresh that failed. */
export interface Reading<Data> {
  data: Data | undefined;
  dataUpdatedAt: number;
  error: Error | null;
  refetch: () => unknown;
}

interface Options<Data> {
  enabled?: boolean;
  /** For what cannot change, such as the past. */
  isFixed?: boolean;
  /** Shows the last answer until that of a new key is there. */
  keepsLast?: boolean;
  /** Reads on at once, even while paused. */
  isPartial?: (data: Data) => boolean;
}

const lastedMs = new WeakMap<object, number>();
/** A query without data forgets its error while it tries again, which would make the screen blink. */
const lastErrors = new WeakMap<object, Error>();

/** `read` gets what it returned last for this key. */
export function useReading<Data>(
  key: readonly unknown[],
  read: (signal: AbortSignal, previous: Data | undefined) => Promise<Data>,
  { enabled = true, isFixed = false, keepsLast = false, isPartial }: Options<Data> = {},
): Reading<Data> {
  const isLive = use(Live);
  const find = (): Query<Data> | undefined => cache.getQueryCache().find<Data>({ queryKey: key });
  const { data, dataUpdatedAt, error, errorUpdateCount, isPlaceholderData, refetch } = useQuery<Data>({
    queryKey: key,
    queryFn: ({ signal }) => {
      const query = find();
      const startMs = performance.now();
      return read(signal, query?.state.data).finally(() => query && lastedMs.set(query, performance.now() - startMs));
    },
    enabled,
    placeholderData: keepsLast ? keepPreviousData : undefined,
    refetchOnWindowFocus: isLive && !isFixed,
    refetchInterval: (query) => {
      const { state } = query;
      if (state.data !== undefined && !state.error && isPartial?.(state.data)) return 1;
      const asksAgain = (state.data !== undefined && !isFixed) || (state.error !== null && !isFinal(state.error));
      return isLive && asksAgain && Math.max(REFRESH_MS, REST_FACTOR * (lastedMs.get(query) ?? 0));
    },
  });
  const failing = errorUpdateCount > 0 && (data === undefined || isPlaceholderData) && find();
  return failing
    ? { data: undefined, dataUpdatedAt, error: lastErrors.get(failing) ?? error, refetch }
    : { data, dataUpdatedAt, error, refetch };
}

export function useHub<Data, Variables>(
  document: TadaDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  options?: Options<Data>,
): Reading<Data> {
  return useReading([textOf(document), variables], (signal) => ask(document, variables, signal), options);
}
