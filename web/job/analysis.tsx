import type { VNode } from 'preact';
import type { JobProps } from './context.ts';
export function Analysis(_: JobProps & { id: string }): VNode {
  return <p />;
}
