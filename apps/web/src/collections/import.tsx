// Brings in answers that were made elsewhere, as a run, and says what became of them.
import type { Collection, ImportedRun, Run } from "@solveyard/contracts";
import { FileInput } from "lucide-react";
import type { ReactNode } from "react";
import { useLocation } from "wouter";
import { useHistoryState } from "wouter/use-browser-location";
import { useKind } from "../api/catalogue.tsx";
import { apiUrl, postFiles } from "../api/client.ts";
import { paramsOf } from "../lib/form.ts";
import { plural, runName, words } from "../lib/format.ts";
import { worded } from "../lib/messages.ts";
import { runPath } from "../lib/paths.ts";
import { EncodingField } from "../submit/encoding-field.tsx";
import { Checkbox, Field } from "../ui/controls.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { Notice } from "../ui/states.tsx";

/** Only the answer to an import holds these, so they travel to the run's page in the browser's history. */
type Skipped = Pick<ImportedRun, "skipped" | "warnings">;

function MoveFields(): ReactNode {
  return (
    <>
      <Field label="Actions" hint="The moves that numbers stand for">
        <input name="actions" placeholder="Such as 0=u,1=r,2=d,3=l" />
      </Field>
      <Field label="Most moves" hint="Skipped moves count too">
        <input type="number" name="maxMoves" min={0} placeholder="No limit" />
      </Field>
    </>
  );
}

export function ImportButton({ collection }: { collection: Collection }): ReactNode {
  const [, navigate] = useLocation();
  const { ruleOptions, measures, exportFormats } = useKind(collection.kind);
  const hasMoves = measures.length > 0;
  const formats = ["JSON Lines", "CSV", "Parquet", ...exportFormats.map((format) => format.toUpperCase())].join(", ");
  async function send(form: FormData): Promise<string> {
    const file = form.get("answers") as File;
    const url = apiUrl("/imports", { collectionId: collection.id, ...paramsOf(form) });
    const { skipped, warnings, ...run } = await postFiles<ImportedRun>(url, [{ file, path: file.name }]);
    navigate(runPath(run.id), { state: { skipped, warnings } satisfies Skipped });
    return `Imported ${plural(run.total, "answer")} as ${runName(run)}.`;
  }
  return (
    <DialogButton
      icon={FileInput}
      label="Import answers"
      title="Import answers"
      confirm="Check and import"
      submit={send}
    >
      <Field
        label="Answers file"
        hint={`One of ${formats}. A row has a solution, and a hash, a position, or a file and an index.`}
      >
        <input type="file" name="answers" required />
      </Field>
      <div className="fields">
        <Field label="Made by" hint="A person, a model or a program">
          <input name="solver" maxLength={100} required />
        </Field>
        <Field label="Version">
          <input name="solverVersion" placeholder="Optional" />
        </Field>
        <Field label="Label">
          <input name="label" maxLength={200} placeholder="Optional" />
        </Field>
        <EncodingField />
        {hasMoves && <MoveFields />}
      </div>
      <Checkbox name="lenient" value="true">
        Lenient: take answer tags{hasMoves && ", words and either case, skip blocked moves, and stop once solved"}
      </Checkbox>
      {ruleOptions.map((name) => (
        <Checkbox key={name} name={name} value="true">
          {words(name)}: the answers were made under this rule
        </Checkbox>
      ))}
    </DialogButton>
  );
}

export function ImportNotices({ run }: { run: Run }): ReactNode {
  const outcome = useHistoryState<Skipped | null>();
  return (
    <>
      {outcome && outcome.skipped > 0 && (
        <Notice tone="warning">
          <strong>{plural(outcome.skipped, "row")} could not be imported.</strong>
          <p className="lines">{outcome.warnings.map(worded).join("\n")}</p>
        </Notice>
      )}
      {run.counts.unsolvable > 0 && (
        <Notice tone="info">
          The checker tested every answer here. Where it could not confirm that a puzzle has no solution, the result is
          marked as claimed: that is only the word of {run.solver}.
        </Notice>
      )}
    </>
  );
}
