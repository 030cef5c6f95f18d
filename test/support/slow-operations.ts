import { range } from '../../src/base/lists.ts';

/** A pair's operations, spelt out: `>` and `<` for jumps, and `source|target` for a unit, with `+` if it only goes on. */
export function slowOperations(source, target, links) {
  const sourcesOf = (j) => links.filter((link) => link[1] === j).map(([i]) => i);
  const units = [];
  for (const j of range(target.length)) {
    if (
      units
        .at(-1)
        ?.flatMap(sourcesOf)
        .some((i) => sourcesOf(j).includes(i))
    )
      units.at(-1).push(j);
    else units.push([j]);
  }
  const operations = [];
  const done = [];
  const finish = (i) => {
    done.push(i);
    if (i + 1 === source.length || links.some((link) => link[0] === i + 1)) return;
    operations.push(`${source[i + 1]}|`);
    finish(i + 1);
  };
  finish(-1);
  for (const unit of units) {
    const members = range(source.length).filter((i) => unit.flatMap(sourcesOf).includes(i));
    const fresh = members.filter((i) => !done.includes(i));
    if (fresh[0] < done.at(-1)) operations.push('<');
    else if (range(fresh[0] ?? 0).some((i) => i > done.at(-1) && !done.includes(i))) operations.push('>');
    const again = members.length > 0 && fresh.length === 0 ? '+' : '';
    operations.push(`${members.map((i) => source[i])}${again}|${unit.map((j) => target[j])}`);
    fresh.forEach(finish);
  }
  return operations;
}

/** Turns a pair into the ids that a model of operations has for it, up to their numbering. */
export function slowOperationIds(pairs) {
  const all = pairs.flatMap(({ source, target, alignments }) =>
    slowOperations(source, target, alignments[0]),
  );
  const kindOf = (one) => (one.startsWith('|') ? 'insert' : one.endsWith('|') ? 'drop' : 'translate');
  const isKnown = (one) => !one.includes('|') || all.filter((other) => other === one).length > 1;
  const symbols = [...new Set(['insert', 'drop', 'translate', '<', '>', ...all])];
  return (source, target, links) => {
    const operations = slowOperations(source, target, links);
    return {
      ids: operations.map((one) => 4 + symbols.indexOf(isKnown(one) ? one : kindOf(one))),
      unknown: operations.filter((one) => !isKnown(one)).length,
    };
  };
}
