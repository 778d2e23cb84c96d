/** `flatMap`, for what runs for every message: V8 does not optimise its own. `pick` may give null or undefined for none. */
export function gather<Source, Item>(
  sources: readonly Source[],
  pick: (source: Source) => Item | readonly Item[] | null | undefined,
): Item[] {
  const items: Item[] = [];
  for (const source of sources) {
    const picked = pick(source);
    if (Array.isArray(picked)) for (const item of picked as Item[]) items.push(item);
    else if (picked != null) items.push(picked as Item);
  }
  return items;
}
