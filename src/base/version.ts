/**
 * How anything derived learns that it is out of date. There are two rules, and no dirty flags.
 *
 * 1. Contents that can be edited have a version, which is replaced at each edit. Whatever is derived from them
 *    remembers the version that it was made from, and is stale when the two differ. All versions come from one rising
 *    counter, so no two states of anything share a number, and any number of devices can follow one source.
 * 2. Descriptions, such as a material's state or a pipeline's recipe, are never edited. They are made by `memoize`d
 *    functions, so equal descriptions are one object, and comparing two is comparing two references.
 */
export type Version = number;

/** What a copy holds until it is first filled. No contents have this version. */
export const NO_VERSION: Version = 0;

// A typed array, because a variable would allocate at each step once the count outgrows a small integer.
const counter = new Float64Array(1);

export function nextVersion(): Version {
  return ++counter[0];
}
