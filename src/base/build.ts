import { VERSION } from './version.ts';

/** `scripts/bundle.js` fills this in. */
const SOURCE_DIGEST = '';

/** What a cached result must have been made by. Two checkouts may have one version and different code. */
export const BUILD: string = VERSION + SOURCE_DIGEST;
