// Slows down whoever keeps sending wrong tokens.
import { RateLimiterMemory, RateLimiterQueue } from "rate-limiter-flexible";
import { Denial } from "../http/problems.ts";

const FREE_GUESSES = { points: 10, duration: 60 };
const SLOWED_GUESSES = { points: 1, duration: 1 };
const MOST_WAITING = 5;

/**
 * Once an address has used up its free guesses, each further one waits its turn. A right guess waits as well: if it did
 * not, the lack of a quick answer would tell a guesser all that they need. It is not refused outright, because a whole
 * group may share the address of a proxy.
 */
export class Guesses {
  private readonly free = new RateLimiterMemory(FREE_GUESSES);
  private readonly slowed = new RateLimiterQueue(new RateLimiterMemory(SLOWED_GUESSES), { maxQueueSize: MOST_WAITING });

  async judge(address: string, isRight: boolean): Promise<boolean> {
    // A guess is counted first and forgiven afterwards, so that guesses which arrive together cannot all be free.
    if ((await this.free.penalty(address)).consumedPoints > FREE_GUESSES.points) {
      await this.slowed.removeTokens(1, address).catch(() => {
        throw new Denial(429, "too many wrong tokens have come from your address: wait a moment, and try again");
      });
    } else if (isRight) await this.free.reward(address);
    return isRight;
  }
}
