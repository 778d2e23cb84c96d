const PAGE_SIZE = 1000;

/** Reads a list to its end, or to `limit` items. `read` is given the last item of the page before. */
export async function* pages<Item>(
  read: (first: number, last: Item | undefined) => Promise<Item[]>,
  limit = Infinity,
): AsyncGenerator<Item[]> {
  let last: Item | undefined;
  for (let left = limit; left > 0; left -= PAGE_SIZE) {
    const page = await read(Math.min(left, PAGE_SIZE), last);
    yield page;
    if (page.length < PAGE_SIZE) return;
    last = page.at(-1);
  }
}
