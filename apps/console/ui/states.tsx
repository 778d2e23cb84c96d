import type { ReactNode } from 'react';
import { hasCode } from '../api/http.js';
import type { Reading } from '../api/use-hub.js';

export function Loading({ children = 'Loading…' }: { children?: ReactNode }): ReactNode {
  return <output className="loading">{children}</output>;
}

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}

export function Failure({ error, retry }: { error: Error; retry?: () => unknown }): ReactNode {
  const isFinal = ['FORBIDDEN', 'NOT_FOUND', 'BAD_REQUEST', 'LIMIT_EXCEEDED'].some((code) => hasCode(error, code));
  return (
    <div className="notice" data-tone="bad" role="alert">
      <span className="words">{error.message}</span>
      {retry && !isFinal && <button onClick={() => void retry()}>Try again</button>}
    </div>
  );
}

/** Where a refresh fails, what was read before stays, under a warning. */
export function Loaded<Data>({
  reading,
  children,
}: {
  reading: Reading<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  const { data, error, refetch, dataUpdatedAt } = reading;
  if (data === undefined) return error ? <Failure error={error} retry={refetch} /> : <Loading />;
  return (
    <>
      {error && (
        <p className="notice" data-tone="warn" role="alert">
          {error.message} This is how things stood at {new Date(dataUpdatedAt).toLocaleTimeString()}.
        </p>
      )}
      {children(data)}
    </>
  );
}
