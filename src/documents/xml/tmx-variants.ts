/** What the attributes of TMX's `tuv` mean. */
import type { XmlElement } from './tree.ts';

/** TMX has no states. CAT tools know a machine's translation by this author, and give it a penalty. */
export const DRAFT: Record<string, string> = { creationtool: 'tsuji', creationid: 'MT!' };

/** Whether it is one of ours that nobody has changed since. */
export const isDraftVariant = ({ attributes }: XmlElement): boolean =>
  !attributes.changeid && Object.entries(DRAFT).every(([name, value]) => attributes[name] === value);

/** TMX before 1.3 and early TBX say `lang`. */
export const languageOf = (element: XmlElement | undefined): string | undefined =>
  element?.attributes['xml:lang'] ?? element?.attributes.lang;
