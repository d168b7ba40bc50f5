// The settings that our statements rely on, whatever defaults the server, the database or the role has. Values are SQL.

export const STATEMENT_TIMEOUT_MS = 300_000;

export type Settings = Record<string, string | number>;

/** With other values, data would be misread or statements would fail, so nobody may change these. */
export function requiredSettings(quotedSchema: string): Settings {
  return {
    // The queue's statements name its tables without their schema, as ours do.
    search_path: `bullmq, ${quotedSchema}`,
    // Prisma writes a time with no zone, and takes whichever zone it reads for UTC.
    TimeZone: "'UTC'",
    DateStyle: "'ISO, MDY'",
    IntervalStyle: "postgres",
    bytea_output: "hex",
    extra_float_digits: 3,
    standard_conforming_strings: "on",
    array_nulls: "on",
    quote_all_identifiers: "off",
    // A statement that has waited for a lock must see what the lock's holder committed.
    default_transaction_isolation: "'read committed'",
  };
}

/** The `options` of an address may override these. */
export const PREFERRED_SETTINGS: Settings = {
  // Compiling a query takes longer than any of ours runs.
  jit: "off",
  statement_timeout: STATEMENT_TIMEOUT_MS,
  lock_timeout: 0,
  transaction_timeout: 0,
  // A process that freezes inside a transaction loses its locks after this long.
  idle_in_transaction_session_timeout: 10_000,
};

export function settingStatements(scope: "SESSION" | "LOCAL", settings: Settings): string {
  return Object.entries(settings)
    .map(([name, value]) => `SET ${scope} ${name} = ${value}`)
    .join("; ");
}
