/** How large a test of endurance is. CI takes the smaller size, to stay within its time. */
export const sized = (full: number, small: number) => (process.env.SPINE_TEST_SMALL === '1' ? small : full);
