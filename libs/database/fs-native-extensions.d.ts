// The version is pinned, because 1.6 crashes Node 20 as it loads. This one ships no types.
declare module 'fs-native-extensions' {
  /** Takes the operating system's exclusive lock on an open file, if it is free. */
  export function tryLock(fd: number): boolean;
}
