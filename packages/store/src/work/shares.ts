// Decides which runs get the workers' processes. It is a pure function of what the store holds, and dispatch.ts carries
// its decisions out.
//
// The processes are given away one at a time. Each goes to the owner who has had the least processor time lately, and
// among that owner's runs to the one that has had the least for its priority. A run uses a process to go on with one of
// its long searches, or else for new slices. A long search that gets no process is suspended. One that stands
// still by its owner's choice is evicted when another run needs its memory, and starts again later.
//
// A search on several threads takes as many processes of one worker, all at once.
import { processesTaken, searchesWithin } from "@solveyard/contracts";
import { z } from "zod";

/** An owner's runs share that owner's time in these proportions. */
const WEIGHTS = { low: 1, normal: 4, high: 16 };

/** Each process that is given counts as this much time, so that equals split the processes rather than alternate. */
const STEP_MS = 500;

/** Whoever has a process counts as having had this much less, so that it does not change hands at every decision. */
const HOLDER_BONUS_MS = 500;

/** One owner's long searches on a worker, for each of its processes. Fifty runs must not mean fifty searches in memory. */
const MAX_SEARCHES_PER_PROCESS = 4;

/**
 * Reading and checking take a third of the time on quick puzzles, and next to none on hard ones. Were that charged in full,
 * their owner would get much less search than others; were it free, trivial puzzles could take every process. So this part of
 * a slice's time may be free, which gives one of three owners at most 38% of the processes.
 */
const FREE_OVERHEAD = 0.18;

/** What a run is charged for a slice that had a process for `usedMs`, and searched for `searchMs` of that. */
export function chargeFor(usedMs: number, searchMs: number): number {
  return Math.min(usedMs, Math.max(searchMs, (1 - FREE_OVERHEAD) * usedMs));
}

export const Demand = z.object({
  runs: z.array(
    z.object({
      id: z.number(),
      owner: z.string().nullable(),
      queue: z.string(),
      priority: z.enum(["low", "normal", "high"]),
      maxProcesses: z.number().nullable(),
      paused: z.boolean(),
      memoryLimitMb: z.number(),
      threads: z.number(),
      /** Its recent processor time, and that of all its owner's runs. */
      usedMs: z.number(),
      ownerUsedMs: z.number(),
      /** How many slices are still to be cut, have a job, and are in a worker's hands but not yet long. */
      backlog: z.number(),
      queued: z.number(),
      short: z.number(),
    }),
  ),
  /** The searches that have outlasted their slice's time. Each is bound to its worker. */
  searches: z.array(z.object({ id: z.number(), runId: z.number(), workerId: z.string(), suspended: z.boolean() })),
  workers: z.array(
    z.object({ id: z.string(), processes: z.number(), queues: z.array(z.string()), spareMb: z.number() }),
  ),
});
export type Demand = z.infer<typeof Demand>;
type Search = Demand["searches"][number];

interface Shares {
  /** By run: how many jobs to add or, if negative, to take back. */
  jobs: Map<number, number>;
  /** The long searches that go on. */
  running: Set<number>;
  /** The runs that would have a process, if memory allowed a search to be suspended for them. */
  shortOfMemory: Set<number>;
  /** The long searches that go back to their runs. */
  evicted: number[];
}

/** Whoever competes for processes: an owner, or one of an owner's runs. */
interface Claimant {
  usedMs: number;
  weight: number;
  /** How many processes it has now, and how many it has been given so far. */
  held: number;
  given: number;
}

interface RunClaim extends Claimant {
  run: Demand["runs"][number];
  /** Those that have not been given a process yet, the running ones first. */
  searches: Search[];
  /** How many of its long searches go on, how many new slices it may start, and the most of both together. */
  continued: number;
  fresh: number;
  most: number;
}

interface OwnerClaim extends Claimant {
  /** Those that may take another process. */
  runs: RunClaim[];
}

interface Place {
  worker: Demand["workers"][number];
  /** Processes that are not given yet, and running searches that have not been given theirs. */
  left: number;
  unconfirmed: number;
  /** Searches that are in memory, or will be. */
  resident: number;
  spareMb: number;
  searchesByOwner: Map<string | null, number>;
}

function neediest<T extends Claimant>(claimants: readonly T[]): T {
  const cost = ({ usedMs, weight, held, given }: T): number =>
    (usedMs + STEP_MS * (given + 1) - (given < held ? HOLDER_BONUS_MS : 0)) / weight;
  return claimants.reduce((best, claimant) => (cost(claimant) < cost(best) ? claimant : best));
}

/** How many of a worker's processes a search of this run takes. */
function widthAt({ worker }: Place, { threads }: RunClaim["run"]): number {
  return processesTaken(worker.processes, threads);
}

function fits(place: Place, run: RunClaim["run"]): boolean {
  return place.left > 0 && place.left >= widthAt(place, run);
}

class Allotment {
  readonly running = new Set<number>();
  /** The runs that were passed over because no further search fitted beside the others, and whether for lack of memory. */
  readonly crowdedOut = new Map<number, boolean>();
  readonly claims = new Map<number, RunClaim>();
  private readonly places = new Map<string, Place>();

  constructor({ runs, searches, workers }: Demand) {
    for (const worker of workers) {
      const { processes: left, spareMb } = worker;
      this.places.set(worker.id, { worker, left, unconfirmed: 0, resident: 0, spareMb, searchesByOwner: new Map() });
    }
    const largest = Math.max(1, ...workers.map(({ processes }) => processes));
    for (const run of runs) {
      // A process that works on short slices has a second one waiting.
      const held = Math.ceil((run.short + run.queued) / 2) * processesTaken(largest, run.threads);
      const most = searchesWithin(run.maxProcesses ?? Infinity, run.threads);
      const weight = WEIGHTS[run.priority];
      this.claims.set(run.id, {
        run,
        usedMs: run.usedMs,
        weight,
        held,
        given: 0,
        continued: 0,
        fresh: 0,
        most,
        searches: [],
      });
    }
    for (const search of searches.toSorted((a, b) => Number(a.suspended) - Number(b.suspended))) this.add(search);
  }

  giveProcesses(): void {
    const owners = new Map<string | null, OwnerClaim>();
    for (const claim of this.claims.values()) {
      const { owner: name, ownerUsedMs: usedMs, paused } = claim.run;
      if (paused) continue;
      const owner = owners.get(name) ?? { usedMs, weight: 1, held: 0, given: 0, runs: [] };
      owner.held += claim.held;
      owner.runs.push(claim);
      owners.set(name, owner);
    }
    const places = [...this.places.values()];
    while (owners.size > 0 && places.some(({ left }) => left > 0)) {
      const owner = neediest([...owners.values()]);
      const claim = neediest(owner.runs);
      const taken =
        claim.continued + claim.fresh < claim.most ? this.continueSearch(claim) || this.startSlices(claim) : 0;
      if (taken > 0) {
        claim.given += taken;
        owner.given += taken;
      } else {
        owner.runs.splice(owner.runs.indexOf(claim), 1);
        if (owner.runs.length === 0) owners.delete(claim.run.owner);
      }
    }
  }

  /**
   * Chooses a search to make room for the runs that lack memory. It is paused, or is left waiting beside an idle process,
   * as under a lowered `maxProcesses`. The newest loses least, and one at a time will do: dispatch soon asks again.
   */
  chooseEvicted(): number[] {
    const claims = [...this.claims.values()];
    const wanted = new Set(claims.filter(({ run }) => this.crowdedOut.get(run.id)).map(({ run }) => run.queue));
    const parked = claims.flatMap(({ run, searches }) =>
      searches.filter(({ workerId }) => {
        const place = this.places.get(workerId);
        return place?.worker.queues.some((queue) => wanted.has(queue)) && (run.paused || fits(place, run));
      }),
    );
    return parked
      .map(({ id }) => id)
      .sort((a, b) => b - a)
      .slice(0, 1);
  }

  private add(search: Search): void {
    const [claim, place] = [this.claims.get(search.runId), this.places.get(search.workerId)];
    if (!claim || !place) return;
    const { owner, paused } = claim.run;
    claim.searches.push(search);
    place.resident++;
    if (!paused) place.searchesByOwner.set(owner, (place.searchesByOwner.get(owner) ?? 0) + 1);
    if (search.suspended || paused) return;
    claim.held += widthAt(place, claim.run);
    place.unconfirmed += widthAt(place, claim.run);
  }

  /** This and `startSlices` give the number of processes that they took. */
  private continueSearch(claim: RunClaim): number {
    for (const [at, search] of claim.searches.entries()) {
      const place = this.places.get(search.workerId);
      if (!place || !fits(place, claim.run)) continue;
      const width = widthAt(place, claim.run);
      place.left -= width;
      if (!search.suspended) place.unconfirmed -= width;
      claim.continued++;
      claim.searches.splice(at, 1);
      this.running.add(search.id);
      return width;
    }
    return 0;
  }

  private startSlices(claim: RunClaim): number {
    const { run } = claim;
    if (claim.fresh >= run.backlog + run.queued + run.short) return 0;
    const able = [...this.places.values()].filter(
      (place) => fits(place, run) && place.worker.queues.includes(run.queue),
    );
    const isFull = ({ resident, worker }: Place): boolean => resident >= worker.processes;
    const withMemory = able.filter((place) => !isFull(place) || place.spareMb >= run.memoryLimitMb);
    const isIdle = (place: Place): number => Number(place.left - place.unconfirmed >= widthAt(place, run));
    // Best is a process that no search is using, on the worker that the fewest other runs depend on.
    const [place] = withMemory
      .filter(({ searchesByOwner, worker }) => {
        return (searchesByOwner.get(run.owner) ?? 0) < MAX_SEARCHES_PER_PROCESS * worker.processes;
      })
      .sort((a, b) => isIdle(b) - isIdle(a) || a.worker.queues.length - b.worker.queues.length);
    if (!place) {
      if (able.length > 0) this.crowdedOut.set(run.id, withMemory.length === 0);
      return 0;
    }
    if (isFull(place)) place.spareMb -= run.memoryLimitMb;
    place.left -= widthAt(place, run);
    place.resident++;
    claim.fresh++;
    return widthAt(place, run);
  }
}

export function shareProcesses(demand: Demand): Shares {
  const allotment = new Allotment(demand);
  allotment.giveProcesses();
  const { running, crowdedOut } = allotment;
  const served = new Set(demand.workers.flatMap(({ queues }) => queues));
  const claims = [...allotment.claims.values()].filter(({ run }) => served.has(run.queue));
  // A job that waits behind a long search saves a little time when that ends, but would jump ahead of a run that is waiting.
  const someoneWaits =
    claims.some(({ run, searches }) => !run.paused && searches.length > 0) ||
    claims.some(({ run, given }) => crowdedOut.has(run.id) && given === 0);
  // Each process gets a second job, so that it need not wait while the first is stored and the next is fetched. A run near
  // its `maxProcesses` cannot have second jobs, and would always queue behind those of the others, so then nobody does.
  const someoneIsCapped = claims.some(({ fresh, continued, most }) => fresh > 0 && 2 * (continued + fresh) > most);
  const shares: Shares = { jobs: new Map(), running, shortOfMemory: new Set(), evicted: allotment.chooseEvicted() };
  for (const { run, given, continued, fresh, most } of claims) {
    const seconds = someoneIsCapped ? 0 : someoneWaits ? fresh : continued + fresh;
    const allowed = Math.min(fresh + seconds, most - continued);
    const jobs = Math.min(Math.max(allowed - run.short, 0) - run.queued, run.backlog);
    if (jobs !== 0) shares.jobs.set(run.id, jobs);
    if (given === 0 && crowdedOut.get(run.id)) shares.shortOfMemory.add(run.id);
  }
  return shares;
}
