// Makes the whole window a place to drop files.
import { useEffect, useEffectEvent, useState } from "react";

const EVENTS = ["dragover", "dragleave", "drop"] as const;

/**
 * Takes files that are dropped anywhere in the window, where a near miss would otherwise make the browser leave the
 * page to show the file. Tells whether files are being held over it.
 */
export function useFileDrop(onDrop: (data: DataTransfer) => void): boolean {
  const [over, setOver] = useState(false);
  const handle = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") onDrop(event.dataTransfer);
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const name of EVENTS) addEventListener(name, (event) => handle(event), { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return over;
}
