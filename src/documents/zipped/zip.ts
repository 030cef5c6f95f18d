/**
 * The zip container (PKWARE's APPNOTE.TXT, section 4.3). fflate packs and unpacks the members. Its own reader is
 * not used: that checks no checksum, overlooks passwords, and cannot copy a member without unpacking it.
 */
import { deflateSync, Inflate, strFromU8, ZipPassThrough } from 'fflate';
import { UserError } from '../../base/errors.ts';
import { refuseBinary } from '../unknown-files.ts';

export interface ZipMember {
  name: string;
  /** As the zip writes it, in whatever encoding. */
  rawName: Uint8Array;
  flags: number;
  method: number;
  modified: number;
  checksum: number;
  /** When it is unpacked. */
  size: number;
  packed: Uint8Array;
}

const MAX_UNPACKED_BYTES = 500e6;
const [STORED, DEFLATED] = [0, 8];
const [IS_ENCRYPTED, HAS_UTF8_NAME] = [0x1, 0x800];
const SIGNATURE = { local: 0x04034b50, entry: 0x02014b50, end: 0x06054b50, locator: 0x07064b50 };
/** The fields that a member's own header and its entry in the directory share. */
const SHARED = {
  version: 0,
  flags: 2,
  method: 4,
  modified: 6,
  checksum: 10,
  packedSize: 14,
  size: 18,
  nameLength: 22,
  extraLength: 24,
};
const LOCAL = { shared: 4, length: 30 };
const ENTRY = { madeBy: 4, shared: 6, commentLength: 32, offset: 42, length: 46 };
const END = { countOnDisk: 8, count: 10, size: 12, offset: 16, length: 22 };
const ZIP64 = {
  extraId: 1,
  locatorLength: 20,
  locatorOffset: 8,
  count: 32,
  offset: 48,
  seeExtra: 0xffffffff,
};
const MAX_16_BITS = 0xffff;
/** The version of the format that has deflate. */
const VERSION = 20;
/** A member that lies about its size is caught within one chunk. */
const CHUNK = 1 << 14;

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const damaged = (file: string, cause: string): UserError => new UserError(`${file} is damaged: ${cause}`);

/** Office keeps both its old formats and its encrypted files in a "compound file". */
function refuseCompoundFile(file: string, bytes: Uint8Array): void {
  if (strFromU8(bytes.subarray(0, 4), true) !== '\xd0\xcf\x11\xe0') return;
  if (new TextDecoder('utf-16le').decode(bytes).includes('EncryptedPackage')) throw encrypted(file);
  throw new UserError(
    `${file} is in Office's old binary format (.doc, .xls or .ppt). Open it, and save it as .docx, .xlsx or .pptx`,
  );
}

export const encrypted = (file: string): UserError =>
  new UserError(`${file} is encrypted. Save a copy without a password or other protection`);

/** Throws a RangeError where the zip points outside itself, or at something else than it should. */
function readDirectory(bytes: Uint8Array, end: number): ZipMember[] {
  const view = viewOf(bytes);
  const short = (at: number): number => view.getUint16(at, true);
  const long = (at: number): number => view.getUint32(at, true);
  const huge = (at: number): number => Number(view.getBigUint64(at, true));
  let [count, entry] = [short(end + END.count), long(end + END.offset)];
  const locator = end - ZIP64.locatorLength;
  if (locator >= 0 && long(locator) === SIGNATURE.locator) {
    const end64 = huge(locator + ZIP64.locatorOffset);
    [count, entry] = [huge(end64 + ZIP64.count), huge(end64 + ZIP64.offset)];
  }
  const members: ZipMember[] = [];
  while (members.length < count) {
    const shared = entry + ENTRY.shared;
    const extras = entry + ENTRY.length + short(shared + SHARED.nameLength);
    const comment = extras + short(shared + SHARED.extraLength);
    // An extra field is an id, a length and data. That of Zip64 has the numbers that are left out below, in order.
    let extra = extras;
    while (extra < comment && short(extra) !== ZIP64.extraId) extra += 4 + short(extra + 2);
    let wide = 0;
    const [size, packedSize, header] = [
      shared + SHARED.size,
      shared + SHARED.packedSize,
      entry + ENTRY.offset,
    ]
      .map(long)
      .map((value) => (value === ZIP64.seeExtra ? huge(extra + 4 + 8 * wide++) : value));
    const local = header + LOCAL.shared;
    const start =
      header + LOCAL.length + short(local + SHARED.nameLength) + short(local + SHARED.extraLength);
    if (long(entry) !== SIGNATURE.entry || long(header) !== SIGNATURE.local || start + packedSize > end)
      throw new RangeError();
    const rawName = bytes.subarray(entry + ENTRY.length, extras);
    members.push({
      // Some tools on Windows write its separator.
      name: strFromU8(rawName).replaceAll('\\', '/'),
      rawName,
      flags: short(shared + SHARED.flags),
      method: short(shared + SHARED.method),
      modified: long(shared + SHARED.modified),
      checksum: long(shared + SHARED.checksum),
      size,
      packed: bytes.subarray(start, start + packedSize),
    });
    entry = comment + short(entry + ENTRY.commentLength);
  }
  // Members that share their bytes would each be written out whole.
  if (members.reduce((total, { packed }) => total + packed.length, 0) > bytes.length) throw new RangeError();
  return members;
}

export const unpackedSize = (members: ZipMember[]): number =>
  members.reduce((total, { size }) => total + size, 0);

/** Lists the members and unpacks none. `file` is what messages call the zip. */
export function readZip(file: string, bytes: Uint8Array): ZipMember[] {
  refuseCompoundFile(file, bytes);
  if (bytes.length === 0) throw damaged(file, 'it is empty');
  const view = viewOf(bytes);
  const earliest = Math.max(0, bytes.length - END.length - MAX_16_BITS);
  let end = bytes.length - END.length;
  while (end >= earliest && view.getUint32(end, true) !== SIGNATURE.end) end--;
  if (end < earliest) {
    const startsAsZip = strFromU8(bytes.subarray(0, 2), true) === 'PK';
    if (startsAsZip) throw damaged(file, 'its end is missing');
    refuseBinary(file, bytes);
    throw damaged(file, 'it is no zip, as a file of its kind must be');
  }
  let members: ZipMember[];
  try {
    members = readDirectory(bytes, end);
  } catch (error) {
    throw error instanceof RangeError ? damaged(file, 'its list of members is broken') : error;
  }
  if (members.some(({ flags }) => flags & IS_ENCRYPTED)) throw encrypted(file);
  if (members.length >= MAX_16_BITS)
    throw new UserError(`${file} has over ${MAX_16_BITS - 1} members. Split it`);
  if (unpackedSize(members) > MAX_UNPACKED_BYTES)
    throw new UserError(`${file} unpacks to over ${MAX_UNPACKED_BYTES / 1e6} MB. Split it`);
  return members;
}

/** fflate gives its CRC-32 only through a stream. */
function checksumOf(bytes: Uint8Array): number {
  const stream = new ZipPassThrough('');
  stream.ondata = () => undefined;
  stream.push(bytes, true);
  return stream.crc >>> 0;
}

function inflate({ packed, size }: ZipMember): Uint8Array | undefined {
  const bytes = new Uint8Array(size);
  let filled = 0;
  const stream = new Inflate((chunk) => {
    // This throws if the member is larger than it says.
    bytes.set(chunk, filled);
    filled += chunk.length;
  });
  try {
    for (let at = 0; at < packed.length; at += CHUNK)
      stream.push(packed.subarray(at, at + CHUNK), at + CHUNK >= packed.length);
    return bytes;
  } catch {
    return undefined;
  }
}

export function unpack(file: string, member: ZipMember): Uint8Array {
  const { name, method, packed, size, checksum } = member;
  if (method !== STORED && method !== DEFLATED)
    throw new UserError(
      `${file}: ${name} is packed by method ${method}, not by deflate. Save the file again`,
    );
  const bytes = method === STORED ? packed : inflate(member);
  if (bytes?.length !== size || checksumOf(bytes) !== checksum)
    throw damaged(file, `${name} does not match its size and checksum`);
  return bytes;
}

export function repack(member: ZipMember, bytes: Uint8Array, { stored = false } = {}): ZipMember {
  const [method, packed] = stored ? [STORED, bytes] : [DEFLATED, deflateSync(bytes, { level: 4 })];
  return { ...member, method, packed, size: bytes.length, checksum: checksumOf(bytes) };
}

/** In this order, and without extra fields, which OpenDocument and EPUB forbid on their first member. */
export function writeZip(members: ZipMember[]): Uint8Array {
  let [directory, end] = [0, 0];
  for (const { rawName, packed } of members) {
    directory += LOCAL.length + rawName.length + packed.length;
    end += LOCAL.length + ENTRY.length + 2 * rawName.length + packed.length;
  }
  const bytes = new Uint8Array(end + END.length);
  const view = viewOf(bytes);
  const short = (at: number, value: number): void => view.setUint16(at, value, true);
  const long = (at: number, value: number): void => view.setUint32(at, value, true);
  let [header, entry] = [0, directory];
  for (const { rawName, flags, method, modified, checksum, size, packed } of members) {
    for (const shared of [header + LOCAL.shared, entry + ENTRY.shared]) {
      short(shared + SHARED.version, VERSION);
      short(shared + SHARED.flags, flags & HAS_UTF8_NAME);
      short(shared + SHARED.method, method);
      long(shared + SHARED.modified, modified);
      long(shared + SHARED.checksum, checksum);
      long(shared + SHARED.packedSize, packed.length);
      long(shared + SHARED.size, size);
      short(shared + SHARED.nameLength, rawName.length);
    }
    long(header, SIGNATURE.local);
    bytes.set(rawName, header + LOCAL.length);
    bytes.set(packed, header + LOCAL.length + rawName.length);
    long(entry, SIGNATURE.entry);
    short(entry + ENTRY.madeBy, VERSION);
    long(entry + ENTRY.offset, header);
    bytes.set(rawName, entry + ENTRY.length);
    header += LOCAL.length + rawName.length + packed.length;
    entry += ENTRY.length + rawName.length;
  }
  long(end, SIGNATURE.end);
  short(end + END.countOnDisk, members.length);
  short(end + END.count, members.length);
  long(end + END.size, end - directory);
  long(end + END.offset, directory);
  return bytes;
}
