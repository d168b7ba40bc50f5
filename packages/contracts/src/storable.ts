/** Postgres cannot hold NUL or half a surrogate pair. */
export const UNSTORABLE = /[\0\p{Surrogate}]/gu;

/** Text from a file or a program, cut to a length and made fit to store. */
export function cleanText(value: string, maxLength: number): string {
  const cut = value.length > maxLength ? `${value.slice(0, maxLength - 1).replace(/\p{Surrogate}$/u, "")}…` : value;
  return cut.replace(UNSTORABLE, "\ufffd");
}
