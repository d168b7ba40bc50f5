// Which of the worker's environment variables another program gets to see.

/** A list of what to pass on, rather than of what to hold back, keeps every secret of the worker from the program. */
const HARMLESS = /^(?:PATH|HOME|USER|LANG|LC_[A-Z]+|TZ|(?:DY)?LD_LIBRARY_PATH|JAVA_HOME)$/;

export function inheritedEnvironment(names: RegExp = HARMLESS): Record<string, string> {
  return Object.fromEntries(Object.entries(process.env as Record<string, string>).filter(([name]) => names.test(name)));
}
