/**
 * A link joins a source position and a target position, counted from 0, in one integer. Links sort by
 * source and then by target; a corpus's alignments are `Sequences` of sorted links, one for each pair.
 */
export function link(source: number, target: number): number {
  return (source << 16) | target;
}

export function linkSource(link: number): number {
  return link >>> 16;
}

export function linkTarget(link: number): number {
  return link & 0xffff;
}

/** The same link, with source and target changing places. */
export function swapSides(one: number): number {
  return link(linkTarget(one), linkSource(one));
}
