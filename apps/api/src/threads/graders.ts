// The threads of `POST /grades`. A training loop sends many small requests, and a thread takes far longer to start than
// one of them takes to grade, so these are kept between requests, unlike those that read uploads.
import { describeLimit, Refusal } from "@solveyard/contracts";
import { Tinypool } from "tinypool";
import type { GradeOrder } from "../answers/protocol.ts";
import { failureOf } from "./failure.ts";
import { SharedLimit } from "./shared-limit.ts";

const AT_ONCE = { all: 4, forOnePerson: 2 };
const IDLE_MS = 300_000;

export interface GradeTask {
  order: GradeOrder;
  kindFiles: readonly string[];
}

/** Cloning drops an error's class, so a refusal comes back as a value. */
export type GradeOutcome = Pick<Refusal, "reason" | "message"> | null;

export class Graders {
  private readonly pool: Tinypool;
  private readonly limit = new SharedLimit(AT_ONCE);

  constructor(
    filename: string,
    private readonly kindFiles: readonly string[],
  ) {
    this.pool = new Tinypool({ filename, name: "grade", minThreads: 0, maxThreads: AT_ONCE.all, idleTimeout: IDLE_MS });
    // A task hears of its own thread's errors. This is for those of an idle thread.
    this.pool.on("error", () => {});
  }

  /** The thread is ended if the signal aborts, or if the request outlasts its limit. */
  grade(order: GradeOrder, owner: string | null, signal: AbortSignal): Promise<void> {
    return this.limit.run(owner, () => this.run(order, signal));
  }

  private async run(order: GradeOrder, gone: AbortSignal): Promise<void> {
    gone.throwIfAborted();
    const { limits } = order.files;
    const late = AbortSignal.timeout(limits.gradingMs);
    const task: GradeTask = { order, kindFiles: this.kindFiles };
    const outcome: GradeOutcome = await this.pool
      .run(task, { signal: AbortSignal.any([gone, late]) })
      .catch((error) => {
        gone.throwIfAborted();
        if (!late.aborted) throw failureOf(error);
        throw new Refusal(
          "too-large",
          `grading takes longer than ${describeLimit(limits, "gradingMs", "ms")}: send fewer rows`,
        );
      });
    if (outcome) throw new Refusal(outcome.reason, outcome.message);
  }
}
