// Buttons that open a short list of links, such as the formats of an export.
import { ChevronDown, Download } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";

interface MenuProps {
  /** What the button shows. */
  face: ReactNode;
  /** The name of a button that shows only an icon. */
  label?: string;
  children: ReactNode;
}

export function Menu({ face, label, children }: MenuProps): ReactNode {
  const menu = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    function dismiss(event: MouseEvent | KeyboardEvent): void {
      const summary = menu.current?.open && menu.current.querySelector("summary");
      if (!summary) return;
      if ("key" in event ? event.key !== "Escape" : summary.contains(event.target as Node)) return;
      if (!("key" in event) && (event.target as Element).closest(".menu-items label")) return;
      menu.current?.removeAttribute("open");
      if ("key" in event) summary.focus();
    }
    const listening = new AbortController();
    document.addEventListener("click", dismiss, { signal: listening.signal });
    document.addEventListener("keydown", dismiss, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return (
    <details className="menu" ref={menu}>
      <summary className={label ? "button icon quiet" : "button"} aria-label={label} title={label}>
        {face}
      </summary>
      <div className="menu-items">{children}</div>
    </details>
  );
}

export function DownloadMenu({ name, children }: { name: string; children: ReactNode }): ReactNode {
  const face = (
    <>
      <Download /> {name} <ChevronDown />
    </>
  );
  return <Menu face={face}>{children}</Menu>;
}
