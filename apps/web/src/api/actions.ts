// The one way in which the dashboard changes things. An action runs once, however it is clicked, and says what it did.
import { useMutation, useMutationState, useQueryClient } from "@tanstack/react-query";
import { useRef } from "react";

/** Gives what it did as a sentence, or null if what it shows next says that. */
export type Act<Input = void> = (input: Input) => Promise<string | null>;

interface Action<Input> {
  run: (input: Input) => void;
  isPending: boolean;
  error: Error | null;
}

function dropRepeatedClick(event: MouseEvent): void {
  if (event.detail <= 1) {
    removeEventListener("click", dropRepeatedClick, true);
    return;
  }
  event.preventDefault();
  event.stopPropagation();
}

/** Once a click has changed the page, the second half of a double click would land on whatever has moved under it. */
export function ignoreDoubleClick(): void {
  addEventListener("click", dropRepeatedClick, true);
}

/** Afterwards, all that is on the screen is read again. */
export function useAction<Input = void>(act: Act<Input>, then?: () => void): Action<Input> {
  const client = useQueryClient();
  // Unlike `isPending`, this holds from the click itself, and not from the next drawing.
  const running = useRef(false);
  const { mutate, isPending, error } = useMutation({
    mutationFn: act,
    onSuccess: () => then?.(),
    onSettled() {
      running.current = false;
      // Deferred, so that a view which the action has left does not ask for what was just deleted.
      setTimeout(() => client.invalidateQueries());
    },
  });
  function run(input: Input): void {
    if (running.current) return;
    running.current = true;
    ignoreDoubleClick();
    mutate(input);
  }
  return { run, isPending, error };
}

/** The latest action, with what it did once it has succeeded, unless it has nothing to say. */
export function useLatestDeed(): { id: number; text?: string } {
  const latest = useMutationState({ select: ({ mutationId, state }) => ({ id: mutationId, said: state.data }) }).at(-1);
  return { id: latest?.id ?? 0, text: typeof latest?.said === "string" ? latest.said : undefined };
}
