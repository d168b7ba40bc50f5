// Buttons, filters and form fields.
import copyToClipboard from "copy-to-clipboard";
import { Check, Copy, type LucideIcon, Search, X } from "lucide-react";
import { type ComponentProps, type ReactNode, useEffect, useEffectEvent, useId, useState } from "react";
import { sentence } from "../lib/format.ts";
import { useUrlState } from "../lib/url-state.ts";

const TYPING_PAUSE_MS = 250;
const COPIED_MS = 1500;

export interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  /** Shows the icon alone. */
  terse?: boolean;
}

export function IconButton({
  icon: Icon,
  label,
  terse,
  onClick,
}: IconButtonProps & { onClick: () => void }): ReactNode {
  return (
    <button
      type="button"
      className={terse ? "button icon" : "button"}
      aria-label={label}
      title={terse ? label : undefined}
      onClick={onClick}
    >
      <Icon />
      {!terse && label}
    </button>
  );
}

interface SegmentsProps<Value> {
  label: string;
  value: Value;
  choices: [Value, ReactNode][];
  onChange: (value: Value) => void;
}

/** One choice of a few. They are radio buttons, so the arrow keys work. */
export function Segments<Value extends string>({ label, value, choices, onChange }: SegmentsProps<Value>): ReactNode {
  const name = useId();
  return (
    <div className="segments" role="radiogroup" aria-label={label}>
      {choices.map(([choice, text]) => (
        <label key={choice}>
          <input type="radio" name={name} checked={choice === value} onChange={() => onChange(choice)} />
          {text}
        </label>
      ))}
    </div>
  );
}

interface SearchBoxProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

export function SearchBox({ label, value, onChange }: SearchBoxProps): ReactNode {
  /** What has been typed and not reported yet. */
  const [draft, setDraft] = useState<string | null>(null);
  const report = useEffectEvent((text: string) => {
    onChange(text);
    setDraft(null);
  });
  useEffect(() => {
    if (draft === null) return undefined;
    const timer = setTimeout(() => report(draft), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft]);
  return (
    <label className="search">
      <Search />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={200}
        value={draft ?? value}
        onChange={(event) => setDraft(event.target.value)}
      />
    </label>
  );
}

/** The search of a view's list, which its URL holds as `q`. */
export function ListSearch({ label }: { label: string }): ReactNode {
  const url = useUrlState();
  return <SearchBox label={label} value={url.get("q")} onChange={(q) => url.set({ q })} />;
}

/** Shows a filter that a link has put in the view's URL, and takes it off. */
export function FilterChip({ name }: { name: string }): ReactNode {
  const url = useUrlState();
  if (!url.get(name)) return null;
  return (
    <button type="button" className="button" title={`Show every ${name}`} onClick={() => url.set({ [name]: null })}>
      {sentence(name)}: {url.get(name)} <X />
    </button>
  );
}

export function Checkbox({ children, ...input }: ComponentProps<"input">): ReactNode {
  return (
    <label className="checkbox">
      <input type="checkbox" {...input} />
      {children}
    </label>
  );
}

export function Field({ label, hint, children }: { label: string; hint?: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label className="field">
      <span className="field-name">{label}</span>
      {children}
      {hint && <span className="hint">{hint}</span>}
    </label>
  );
}

/** `text` may be a function, for a text that is known only at the click. */
export function CopyButton({ text, children }: { text: string | (() => string); children: ReactNode }): ReactNode {
  const [copied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    setCopied(await copyToClipboard(typeof text === "string" ? text : text(), { fallbackToPrompt: true }));
    setTimeout(() => setCopied(false), COPIED_MS);
  }
  return (
    <button type="button" className="button" onClick={copy}>
      {copied ? <Check /> : <Copy />}
      {children}
    </button>
  );
}
