export const STATUS_FIELDS = 'retired deprecation { sunset replacement }';

/** Where an agent or a contract version is in its life. */
export interface Status {
  retired: boolean;
  deprecation: { sunset: string; replacement: string | null } | null;
}

export function describeStatus({ retired, deprecation }: Status): string {
  if (retired) return 'retired';
  if (!deprecation) return 'active';
  const { sunset, replacement } = deprecation;
  const notes = [
    `sunset ${sunset.replace('T00:00:00.000Z', '')}`,
    ...(Date.parse(sunset) <= Date.now() ? ['overdue'] : []),
    ...(replacement ? [`replaced by ${replacement}`] : []),
  ];
  return `deprecated (${notes.join(', ')})`;
}
