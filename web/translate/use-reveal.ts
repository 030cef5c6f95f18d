import type { RefObject } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

/** Scrolls the body of a pane to what matches `selector`. `scrollIntoView` would move the page as well. */
export function useReveal(selector: string, inputs: unknown[]): RefObject<HTMLDivElement | null> {
  const pane = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const box = pane.current?.lastElementChild;
    const inner = box?.querySelector(selector)?.getBoundingClientRect();
    if (!box || !inner) return;
    const { top, bottom } = box.getBoundingClientRect();
    if (inner.bottom > bottom) box.scrollTop += Math.max(0, Math.min(inner.bottom - bottom, inner.top - top));
    else if (inner.top < top) box.scrollTop += Math.max(inner.top - top, inner.bottom - bottom);
  }, inputs);
  return pane;
}
