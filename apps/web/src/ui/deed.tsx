// Says for a few seconds what the latest action did. It outlasts the button and the view that the action came from.
import { CircleCheck } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useLatestDeed } from "../api/actions.ts";

const SHOWN_MS = 8000;

export function Deed(): ReactNode {
  const { id, text } = useLatestDeed();
  const [expired, setExpired] = useState(0);
  useEffect(() => {
    // An action that has nothing to say yet still puts an end to what earlier ones said.
    setExpired((before) => Math.max(before, id - 1));
    if (text === undefined) return undefined;
    const timer = setTimeout(() => setExpired((before) => Math.max(before, id)), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [id, text]);
  return (
    <div role="status" aria-label="What was done">
      {text && id > expired && (
        <p className="deed" key={id}>
          <CircleCheck /> {text}
        </p>
      )}
    </div>
  );
}
