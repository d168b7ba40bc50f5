// What runs, experiments and collections are called wherever people read of them.

interface Labelled {
  id: string | number;
  label?: string | null;
}

/** Many may share a label, so a name always has the number. */
function numbered(noun: string, { id, label }: Labelled): string {
  return label?.trim() ? `${noun} ${id} (${label.trim()})` : `${noun} ${id}`;
}

export function runName(run: Labelled): string {
  return numbered("Run", run);
}

export function experimentName(experiment: Labelled): string {
  return numbered("Experiment", experiment);
}

/** For use in a sentence. */
export function collectionPhrase({ name }: { name: string }): string {
  return `the collection “${name}”`;
}

const NAMES_LISTED = 5;

/** The first few names, and a count of the others. */
export function someOf(names: readonly string[]): string {
  const others = names.length - NAMES_LISTED;
  const listed = others > 1 ? [...names.slice(0, NAMES_LISTED), `${others.toLocaleString("en-US")} more`] : names;
  return new Intl.ListFormat("en-GB").format(listed);
}
