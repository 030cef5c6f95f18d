/** What one request may bring. docs/server.md states each. */
export const LIMITS = {
  /** Of text, lattice or correction, in all. */
  characters: 1_000_000,
  /** Characters that are explained, times the translations that are wanted of them. */
  explained: 200_000,
  /** Texts in one batch. */
  batch: 10_000,
  alternatives: 100,
  /** Corrections in one request, or terms in a glossary. */
  pairs: 200_000,
  /** Files in a job, and its segments. */
  jobFiles: 5000,
  jobRows: 100_000,
  /** Of a body that holds no file. */
  bodyBytes: 20_000_000,
  /** Of a body that holds files. */
  uploadBytes: 200_000_000,
};
