// Limits how many requests work at once. One person may have fewer than all, so their queue leaves room for the others.
import pLimit, { type LimitFunction } from "p-limit";

interface AtOnce {
  all: number;
  forOnePerson: number;
}

export class SharedLimit {
  private readonly all: LimitFunction;
  private readonly byPerson = new Map<string | null, LimitFunction>();

  constructor(private readonly atOnce: AtOnce) {
    this.all = pLimit(atOnce.all);
  }

  /** `person` is a user's name, or null for the server's own token. */
  run<T>(person: string | null, work: () => Promise<T>): Promise<T> {
    const own = this.byPerson.get(person) ?? pLimit(this.atOnce.forOnePerson);
    this.byPerson.set(person, own);
    return own(() => this.all(work));
  }
}
