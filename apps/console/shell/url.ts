// Every selection and filter is in the URL, so that any view can be pasted to a colleague.
import { useLocation } from 'wouter';
// The router's own hook decodes the query twice, which would change a business key that has a percent sign.
import { useSearch } from 'wouter/use-browser-location';

export type Params = Partial<Record<string, string | null>>;

export function urlOf(path: string, params: Params = {}): string {
  const search = new URLSearchParams(Object.entries(params).flatMap(([name, value]) => (value ? [[name, value]] : [])));
  return search.size > 0 ? `${path}?${search.toString()}` : path;
}

export interface Url {
  params: Partial<Record<string, string>>;
  /** This URL with some parameters changed. An empty one is removed. */
  with: (changes: Params) => string;
  /** Goes there. `replace` leaves no entry in the browser's history. */
  set: (changes: Params, options?: { replace: boolean }) => void;
}

export function useUrl(): Url {
  const [path, navigate] = useLocation();
  const params = Object.fromEntries([...new URLSearchParams(useSearch())].filter(([, value]) => value !== ''));
  const changed = (changes: Params): string => urlOf(path, { ...params, ...changes });
  return { params, with: changed, set: (changes, options) => navigate(changed(changes), options) };
}
