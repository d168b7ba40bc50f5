// The server's messages name fields as the API does, and settings as the command line does. This gives them the page's words.
import { sentence, words } from "./format.ts";

const FLAGS: [RegExp, (name: string, value: string) => string][] = [
  [/--(kind|notation|encoding) (?!(?:and|or)\b)([a-z][\w-]*)/g, (name, value) => `“${words(name)}: ${value}”`],
  [/--(symbols|notation|encoding)\b/g, (name) => `“${words(name)}”`],
  [/--option (\w+)=(\w+)/g, (name, value) => `the option “${words(name)}: ${value}”`],
  [/--trust-claims/g, () => "“Trust unconfirmed claims”"],
];

export function withoutFlags(message: string): string {
  return FLAGS.reduce((text, [flag, field]) => text.replace(flag, (_, name, value) => field(name, value)), message);
}

/** A message of the server's as a sentence. */
export function worded(message: string): string {
  return sentence(withoutFlags(message));
}

/** A fault's subject: a solver's option, or a field with perhaps the place of an item in its list, from 0. */
const SUBJECT = /(?<=^|; )(?:option "([^"]+)"|([a-z][\w.-]*?)(?:\.(\d+))?)(?= )/gi;

/** The form has one field for each of these and its plural. */
const SINGULARS: Record<string, string> = { revisions: "revision" };

/** Calls each field by its label, in a refusal of a form whose controls have the names of the API's fields. */
export function withLabels(message: string, labelOf: (name: string) => string | undefined): string {
  return message.replace(SUBJECT, (subject, option?: string, name = "", item?: string) => {
    const label = option ? words(option) : labelOf(SINGULARS[name] ?? name);
    if (label === undefined) return subject;
    return item === undefined ? label : `item ${Number(item) + 1} of ${label}`;
  });
}
