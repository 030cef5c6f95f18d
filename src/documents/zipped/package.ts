/** What all zipped formats share: some members are read for segments, and the others are copied. */
import { UserError } from '../../base/errors.ts';
import type { Document, DocumentOptions, Segment } from '../document.ts';
import { decode } from '../encoding.ts';
import type { TranslationOf } from '../text-format.ts';
import { DECLARATION, parseXml, type XmlElement } from '../xml/tree.ts';
import { Languages } from './languages.ts';
import { readZip, repack, unpack, unpackedSize, writeZip, type ZipMember } from './zip.ts';

/** Its text and segments are all held in memory. */
const MAX_XML_BYTES = 100e6;
/** OpenDocument and EPUB are known by this member, which must come first and be stored. */
const MIMETYPE = 'mimetype';

export const TRACKED_DELETIONS =
  'text that a tracked change deletes is not translated. Accept or reject the changes';

/** Gives a member's new bytes, or nothing if it stays. */
type Writer = (translationOf: TranslationOf) => Uint8Array | undefined;

export class Package {
  readonly options: DocumentOptions;
  readonly languages: Languages = new Languages();
  private readonly bytes: Uint8Array;
  private readonly members = new Map<string, ZipMember>();
  private readonly writers = new Map<string, Writer>();
  private readonly segments: Segment[] = [];
  private readonly notes = new Set<string>();
  private readonly wanted = new Set<ZipMember>();

  constructor(bytes: Uint8Array, options: DocumentOptions) {
    this.bytes = bytes;
    this.options = options;
    for (const member of readZip(options.name, bytes)) {
      if (this.has(member.name))
        throw new UserError(`${options.name} is damaged: it holds ${member.name} twice`);
      this.members.set(member.name, member);
    }
    if (this.names.some((name) => /^_xmlsignatures\/|^META-INF\/\w*signatures\.xml$/.test(name)))
      this.note('its digital signature will not hold for the translation');
  }

  /** With `slide2` before `slide10`. */
  get names(): string[] {
    return [...this.members.keys()].sort(new Intl.Collator('en', { numeric: true }).compare);
  }

  has(name: string): boolean {
    return this.members.has(name);
  }

  /** Says each thing once. */
  note(message: string): void {
    if (this.notes.has(message)) return;
    this.notes.add(message);
    this.options.note?.(`${this.options.name}: ${message}`);
  }

  /** What messages call a member. */
  nameOf(member: string): string {
    return `${this.options.name}, ${member}`;
  }

  private member(name: string): ZipMember {
    const member = this.members.get(name);
    if (!member)
      throw new UserError(
        `${this.options.name} has no ${name}, so it is damaged or not of the kind that its name says`,
      );
    return member;
  }

  /** Announces members that will be read, so that too much is refused before any of it is. */
  reserve(names: string[]): void {
    const before = this.wanted.size;
    for (const name of names) this.wanted.add(this.member(name));
    if (this.wanted.size > before && unpackedSize([...this.wanted]) > MAX_XML_BYTES)
      throw new UserError(`${this.options.name} unpacks to over ${MAX_XML_BYTES / 1e6} MB of XML. Split it`);
  }

  read(name: string): Uint8Array {
    this.reserve([name]);
    return unpack(this.options.name, this.member(name));
  }

  /** The root element of a member that only describes the others. */
  parse(member: string): XmlElement {
    const name = this.nameOf(member);
    return parseXml(name, decode(this.read(member), DECLARATION, { name }).text);
  }

  add(place: string, fields: Omit<Segment, 'line'>): Segment {
    const segment = { ...fields, line: this.segments.length + 1, place };
    this.segments.push(segment);
    return segment;
  }

  onMerge(member: string, write: Writer): void {
    this.writers.set(member, write);
  }

  /** `settle` may withhold translations that do not fit together. */
  toDocument(settle = (given: TranslationOf): TranslationOf => given): Document {
    this.languages.mark(this.options.from);
    return {
      segments: this.segments,
      merge: (translations) => {
        const given: TranslationOf = ({ line, locked }) =>
          locked || translations[line - 1]?.copied ? undefined : translations[line - 1];
        // Even the labels of its language stay while nothing is translated.
        return this.segments.some(given) ? this.write(settle(given)) : this.bytes;
      },
    };
  }

  private write(translationOf: TranslationOf): Uint8Array {
    const members = [...this.members.values()].map((member) => {
      if (member.name === MIMETYPE) return repack(member, this.read(MIMETYPE), { stored: true });
      const bytes = this.writers.get(member.name)?.(translationOf);
      return bytes ? repack(member, bytes) : member;
    });
    return writeZip(members.sort((a, b) => Number(b.name === MIMETYPE) - Number(a.name === MIMETYPE)));
  }
}
