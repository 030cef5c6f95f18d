/** The rows, in blocks. A block that is out of sight is an empty box of its last height, so a long job stays light. */
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { languageName, scriptOf } from '../shared/language.ts';
import type { JobProps } from './context.ts';
import { JobRow } from './row.tsx';
import { patternOf } from './store/filter.ts';

/** A block has the listed rows among so many of the job's, so that no row moves to another when the list changes. */
const BLOCK = 20;
/** In pixels. */
const [USUAL_ROW_HEIGHT, MARGIN] = [64, 500];

/** The current row stays in the list when editing takes it out of the filter. */
function blocksOf(found: number[], current: number): Map<number, number[]> {
  const listed = found.includes(current) ? found : [...found, current].sort((a, b) => a - b);
  const blocks = new Map<number, number[]>();
  for (const at of listed) {
    const block = Math.floor(at / BLOCK);
    if (!blocks.get(block)?.push(at)) blocks.set(block, [at]);
  }
  return blocks;
}

export function Grid({ found, ...props }: JobProps & { found: number[] }): VNode {
  const { store } = props;
  const { header, sheet, current } = store;
  const box = useRef<HTMLDivElement>(null);
  const [near, setNear] = useState<ReadonlySet<number>>(new Set([0]));
  const rowHeights = useRef(new Map<number, number>()).current;
  const blocks = blocksOf(found, current);
  const inSight = [...near].flatMap((block) => blocks.get(block) ?? []).sort((a, b) => a - b);

  useEffect(() => {
    const seen = new Set<number>();
    const observer = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting, boundingClientRect } of entries) {
          const block = Number((target as HTMLElement).dataset.block);
          const rows = target.querySelectorAll('.segment').length;
          if (rows > 0) rowHeights.set(block, boundingClientRect.height / rows);
          if (isIntersecting) seen.add(block);
          else seen.delete(block);
        }
        setNear(new Set(seen));
      },
      { root: box.current, rootMargin: `${MARGIN}px 0px` },
    );
    for (const block of box.current?.querySelectorAll('[data-block]') ?? []) observer.observe(block);
    return () => observer.disconnect();
  }, [[...blocks.keys()].join()]);
  useEffect(() => store.setInSight(inSight), [inSight.join()]);
  useLayoutEffect(() => {
    box.current?.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' });
  }, [current, store.filter]);

  const scripts: Parameters<typeof JobRow>[0]['scripts'] = [scriptOf(header.from), scriptOf(header.to)];
  const pattern = patternOf(store.filter);
  let lastFile = -1;
  return (
    <div ref={box} class="grid" role="table" aria-label="Rows">
      <div role="row" class="segment heads">
        {['Row', languageName(header.from), languageName(header.to), 'State'].map((name) => (
          <span role="columnheader">{name}</span>
        ))}
      </div>
      {Array.from(blocks, ([block, rows]) => {
        const isShown = near.has(block) || rows.includes(current);
        const before = lastFile;
        lastFile = sheet.rows[rows[rows.length - 1]].file;
        const height = isShown ? undefined : `${rows.length * (rowHeights.get(block) ?? USUAL_ROW_HEIGHT)}px`;
        return (
          <div key={block} role={isShown ? 'rowgroup' : 'none'} data-block={block} style={{ height }}>
            {isShown &&
              rows.map((at, nth) => {
                const opensFile =
                  header.files.length > 1 &&
                  sheet.rows[at].file !== (sheet.rows[rows[nth - 1]]?.file ?? before);
                return <JobRow key={at} {...{ at, opensFile, scripts, pattern }} {...props} />;
              })}
          </div>
        );
      })}
    </div>
  );
}
