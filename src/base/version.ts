/** Equal to the version in package.json; a test holds them so. */
export const VERSION = '0.3.0';
