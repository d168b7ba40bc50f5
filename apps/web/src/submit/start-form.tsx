// The second step: starts a run of a collection, or an experiment of several.
import type { Collection, Experiment, Run } from "@solveyard/contracts";
import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { useLocation } from "wouter";
import { useStart } from "../api/use-start.ts";
import { textOf } from "../lib/form.ts";
import { count } from "../lib/format.ts";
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
  const post = useStart();
  async function start(form: FormData): Promise<void> {
    const body = { collectionId: collection.id, ...readSettings(form), ...readSelection(form), ...readNames(form) };
    const experiment = readExperiment(form);
    if (experiment) navigate(experimentPath((await post<Experiment>("/experiments", { ...body, ...experiment })).id));
    else navigate(runPath((await post<Run>("/runs", { ...body, solver: textOf(form, "solver") })).id));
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
