const DEFAULT_URL = 'http://127.0.0.1:4700';

/** The addresses of the hubs that share one database. One is in use until it fails, and then the next. */
export class Hubs {
  private readonly urls: readonly string[];
  private index = 0;

  /** `given` is one URL or several, as a list or with commas between them. */
  constructor(given: string | readonly string[] = process.env.SPINE_URL || DEFAULT_URL) {
    const listed = [given].flat().join(',').split(',');
    this.urls = listed
      .map((url) => url.trim())
      .map((url) => {
        if (/^https?:\/\//i.test(url) && URL.canParse(url)) return url.replace(/(\/graphql)?\/*$/, '');
        throw new Error(`The hub's URL must be like ${DEFAULT_URL}, not ${JSON.stringify(url)}. Check SPINE_URL.`);
      });
  }

  get count(): number {
    return this.urls.length;
  }

  get current(): string {
    return this.urls[this.index] ?? DEFAULT_URL;
  }

  /** Many calls fail together, and only the first of them moves on. */
  leave(url: string): void {
    if (url === this.current) this.index = (this.index + 1) % this.urls.length;
  }
}

/** The first of the hubs, for what is not worth failing over. */
export function hubUrl(given?: string | readonly string[]): string {
  return new Hubs(given).current;
}
