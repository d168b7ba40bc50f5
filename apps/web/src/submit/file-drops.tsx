// Makes the whole window, in every view, a place to drop files. The browser would otherwise leave the page to show them.
import { createContext, type ReactNode, use, useEffect, useEffectEvent, useState } from "react";
import { useLocation } from "wouter";
import type { NamedFile } from "../api/client.ts";
import { useMay } from "../people/me.ts";
import { droppedFiles } from "./dropped-files.ts";

const EVENTS = ["dragover", "dragleave", "drop"] as const;

interface Drops {
  /** Files are being held over the window. */
  over: boolean;
  /** What has been dropped, and not yet taken. */
  dropped?: Promise<NamedFile[]>;
}

const DropsContext = createContext<Drops & { clear?: () => void }>({ over: false });

/** An open dialog's file field gets the files. Otherwise they go to the form for uploads, which is opened if need be. */
export function FileDrops({ children }: { children: ReactNode }): ReactNode {
  const [drops, setDrops] = useState<Drops>({ over: false });
  const [, navigate] = useLocation();
  const submits = useMay("submit");
  function drop(data: DataTransfer): void {
    const dialog = document.querySelector("dialog[open]");
    const field = dialog?.querySelector<HTMLInputElement>("input[type=file]");
    if (field) field.files = data.files;
    if (dialog) return;
    if (!document.querySelector(".drop-zone")) navigate("/submit");
    if (submits) setDrops({ over: false, dropped: droppedFiles(data) });
  }
  const handle = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const over = event.type === "dragover";
    if (over !== drops.over) setDrops({ over });
    if (event.type === "drop") drop(event.dataTransfer);
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const name of EVENTS) addEventListener(name, (event) => handle(event), { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return <DropsContext value={{ ...drops, clear: () => setDrops({ over: false }) }}>{children}</DropsContext>;
}

/** Takes what is dropped, also just before the caller is first drawn. Tells whether files are being held over the window. */
export function useDroppedFiles(onFiles: (files: Promise<NamedFile[]>) => void): boolean {
  const { over, dropped, clear } = use(DropsContext);
  const take = useEffectEvent((files: Promise<NamedFile[]>) => {
    clear?.();
    onFiles(files);
  });
  useEffect(() => dropped && take(dropped), [dropped]);
  return over;
}
