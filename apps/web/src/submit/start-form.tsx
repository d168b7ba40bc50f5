// The second step: starts a run of a collection, or an experiment of several.
import type { Collection, Experiment, Run } from "@solveyard/contracts";
import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { useLocation } from "wouter";
import { send } from "../api/client.ts";
import { textOf } from "../lib/form.ts";
import { count, experimentName, plural, runName } from "../lib/format.ts";
import { experimentPath, runPath } from "../lib/paths.ts";
import { useUrlState } from "../lib/url-state.ts";
import { Checkbox, Field } from "../ui/controls.tsx";
import { Form } from "../ui/form.tsx";
import { Card } from "../ui/layout.tsx";
import { readExperiment, readNames, readSelection, readSettings } from "./settings.ts";
import { NameFields, SettingsFields } from "./settings-fields.tsx";

export function StartForm({ collection }: { collection: Collection }): ReactNode {
  const [, navigate] = useLocation();
  const unsolved = useUrlState().get("unsolved") === "true";
  async function start(form: FormData): Promise<string> {
    const body = { collectionId: collection.id, ...readSettings(form), ...readSelection(form), ...readNames(form) };
    const experiment = readExperiment(form);
    if (experiment) {
      const made = await send<Experiment>("POST", "/experiments", { ...body, ...experiment });
      navigate(experimentPath(made.id));
      return `Started ${experimentName(made)}, with ${plural(made.runIds.length, "run")}.`;
    }
    const run = await send<Run>("POST", "/runs", { ...body, solver: textOf(form, "solver") });
    navigate(runPath(run.id));
    return `Started ${runName(run)}.`;
  }
  const confirm = (
    <>
      <Play /> Start solving
    </>
  );
  return (
    <Card
      title="How to solve them"
      hint="Several solvers, revisions, seeds or values of an option make an experiment, with a run for each."
    >
      <Form confirm={confirm} submit={start}>
        <SettingsFields kind={collection.kind} several />
        <details className="more" open={unsolved}>
          <summary>Only some of the puzzles</summary>
          <div className="fields">
            <Field label="Positions" hint={`From 1 to ${count(collection.total)}`}>
              <input name="positions" placeholder="Such as 1-10,25" />
            </Field>
            <Checkbox name="unsolved" defaultChecked={unsolved}>
              Only those with no known answer
            </Checkbox>
          </div>
        </details>
        <NameFields />
      </Form>
    </Card>
  );
}
