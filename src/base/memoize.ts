/** The results of all calls that start with the same arguments. */
interface Branch<Result> {
  result?: Result;
  byObject?: WeakMap<object, Branch<Result>>;
  byValue?: Map<unknown, Branch<Result>>;
}

/**
 * Makes a pure function return the same object for the same arguments, which are compared by identity. A result is
 * forgotten once any object among its arguments is collected.
 */
export function memoize<Parameters extends unknown[], Result extends object>(
  make: (...parameters: Parameters) => Result,
): (...parameters: Parameters) => Result {
  const root: Branch<Result> = {};
  return (...parameters) => {
    let branch = root;
    for (const parameter of parameters) branch = branchFor(branch, parameter);
    return (branch.result ??= make(...parameters));
  };
}

function branchFor<Result>(parent: Branch<Result>, key: unknown): Branch<Result> {
  const isObject = Object(key) === key;
  const branches = isObject ? (parent.byObject ??= new WeakMap()) : (parent.byValue ??= new Map());
  let branch = branches.get(key as object);
  if (!branch) {
    branch = {};
    branches.set(key as object, branch);
  }
  return branch;
}
