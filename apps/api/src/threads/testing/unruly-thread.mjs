// A thread whose jobs fail in the ways that a real one can.
import { createBirpc } from "birpc";

/** @public */
export default function serve({ port }) {
  const jobs = {
    ask: () => host.answer(),
    crash: () => new Promise(() => setImmediate(() => JSON.parse("{"))),
    async spin() {
      await host.spinning();
      for (;;);
    },
  };
  const host = createBirpc(jobs, { post: (data) => port.postMessage(data), on: (hear) => port.on("message", hear) });
  return new Promise(() => {});
}
