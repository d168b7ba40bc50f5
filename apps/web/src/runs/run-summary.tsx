// The lines that tell a run from the others, wherever runs are listed.
import type { Run } from "@solveyard/contracts";
import { Pin } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { useSolverOf } from "../api/catalogue.tsx";
import { withParams } from "../lib/paths.ts";
import { Badge } from "../ui/outcome.tsx";
import { settingsText } from "./settings-text.ts";

export function Tags({ tags }: { tags: string[] }): ReactNode {
  return [...new Set(tags)].map((tag) => (
    <Link key={tag} href={withParams("/", { tag })} className="tag">
      {tag}
    </Link>
  ));
}

export function BaselineBadge({ run }: { run: Run }): ReactNode {
  if (!run.baseline) return null;
  return (
    <Badge tone="neutral" icon={Pin}>
      Baseline
    </Badge>
  );
}

export function SettingsText({ run }: { run: Run }): ReactNode {
  return settingsText(run, useSolverOf(run));
}
