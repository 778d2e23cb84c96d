// What the screens read, kept fresh by asking again. A stream of events would flood a browser on a busy hub.
import { keepPreviousData, QueryCache, QueryClient, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { TadaDocumentNode } from 'gql.tada';
import { createContext, use } from 'react';
import { hasCode } from './http.js';
import { ask, textOf } from './request.js';

const REFRESH_MS = 2000;
/** A slow query is repeated less often, so that an open tab keeps the hub busy for a tenth of the time at most. */
const REST_FACTOR = 10;

export const SESSION_KEY = ['session'];

export const cache: QueryClient = new QueryClient({
  queryCache: new QueryCache({
    onError: (error, { queryKey }) => {
      if (hasCode(error, 'UNAUTHENTICATED') && queryKey[0] !== SESSION_KEY[0]) {
        void cache.invalidateQueries({ queryKey: SESSION_KEY });
      }
    },
  }),
  defaultOptions: {
    // A hub on this machine answers even where the browser has no network.
    queries: { retry: false, networkMode: 'always', gcTime: 60_000 },
    mutations: { networkMode: 'always' },
  },
});

/** False while the viewer has paused all refreshing. */
export const Live = createContext(true);

export type Reading<Data> = UseQueryResult<Data>;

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

/** `read` gets what it returned last for this key. */
export function useReading<Data>(
  key: readonly unknown[],
  read: (signal: AbortSignal, previous: Data | undefined) => Promise<Data>,
  { enabled = true, isFixed = false, keepsLast = false, isPartial }: Options<Data> = {},
): Reading<Data> {
  const refreshes = use(Live) && !isFixed;
  return useQuery<Data>({
    queryKey: key,
    queryFn: async ({ signal }) => {
      const query = cache.getQueryCache().find<Data>({ queryKey: key });
      const startMs = performance.now();
      const data = await read(signal, query?.state.data);
      if (query) lastedMs.set(query, performance.now() - startMs);
      return data;
    },
    enabled,
    placeholderData: keepsLast ? keepPreviousData : undefined,
    refetchOnWindowFocus: refreshes,
    refetchInterval: (query) => {
      const { data, error } = query.state;
      if (data === undefined) return false;
      if (!error && isPartial?.(data)) return 1;
      return refreshes && Math.max(REFRESH_MS, REST_FACTOR * (lastedMs.get(query) ?? 0));
    },
  });
}

export function useHub<Data, Variables>(
  document: TadaDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  options?: Options<Data>,
): Reading<Data> {
  return useReading([textOf(document), variables], (signal) => ask(document, variables, signal), options);
}
