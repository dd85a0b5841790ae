/**
 * A short list of choices, each with one value for every factor, in which every value of each factor meets every value
 * of each other one. `factors` lists the values by factor.
 */
export function allPairs(factors) {
  const options = Object.entries(factors).flatMap(([factor, values]) => values.map((value) => ({ factor, value })));
  const unmet = new Map(options.map((one) => [one, new Set(options.filter(({ factor }) => factor !== one.factor))]));
  const choices = [];
  for (const first of options) {
    while (unmet.get(first).size) {
      const [second] = unmet.get(first);
      const chosen = [first, second];
      const newPairs = (option) => chosen.filter((other) => unmet.get(option).has(other)).length;
      for (const factor of Object.keys(factors)) {
        if (chosen.some((option) => option.factor === factor)) continue;
        const candidates = options.filter((option) => option.factor === factor);
        chosen.push(candidates.reduce((best, option) => (newPairs(option) > newPairs(best) ? option : best)));
      }
      for (const one of chosen) for (const other of chosen) unmet.get(one).delete(other);
      choices.push(Object.fromEntries(chosen.map(({ factor, value }) => [factor, value])));
    }
  }
  return choices;
}
