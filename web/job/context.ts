import type { RefObject } from 'preact';
import type { ModelInfo } from '../../src/server/api.ts';
import type { Editing } from './editor/target-editor.tsx';
import type { JobStore } from './store/store.ts';

/** What the parts of the job editor work with. */
export interface JobProps {
  store: JobStore;
  model: ModelInfo;
  editing: RefObject<Editing>;
}
