// The first step of submitting: files or pasted text become a collection.
import type { Collection } from "@solveyard/contracts";
import { Upload } from "lucide-react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { useLocation } from "wouter";
import { useAction } from "../api/actions.ts";
import { useKinds } from "../api/catalogue.tsx";
import { apiUrl, type NamedFile, postFiles } from "../api/client.ts";
import { viewOf } from "../boards/index.ts";
import { inFormWords, paramsOf } from "../lib/form.ts";
import { collectionPhrase, plural } from "../lib/format.ts";
import { withParams } from "../lib/paths.ts";
import { Field } from "../ui/controls.tsx";
import { Card } from "../ui/layout.tsx";
import { Failure, Loading } from "../ui/states.tsx";
import { chosenFiles } from "./dropped-files.ts";
import { EncodingField } from "./encoding-field.tsx";
import { useDroppedFiles } from "./file-drops.tsx";
import { editPath, PASTED_FILE } from "./pasted.tsx";

interface Sending {
  files: Promise<NamedFile[]> | NamedFile[];
  /** For pasted text, which has no file to be named after. */
  name?: string;
}

interface DropZoneProps {
  busy: boolean;
  onFiles: (files: Sending["files"]) => void;
}

function DropZone({ busy, onFiles }: DropZoneProps): ReactNode {
  const over = useDroppedFiles(onFiles);
  return (
    <label className="drop-zone" data-over={over || undefined}>
      <input
        type="file"
        multiple
        className="unseen"
        disabled={busy}
        onChange={({ target }) => {
          if (target.files?.length) onFiles(chosenFiles(target.files));
          // Otherwise choosing the same file again, once mended, would not count as a change.
          target.value = "";
        }}
      />
      {busy ? (
        <Loading>Reading and checking the puzzles…</Loading>
      ) : (
        <>
          <Upload className="empty-icon" />
          <span className="empty-title">Drop files or a folder here</span>
          <span className="muted">Text, XML or JSON, and archives of them</span>
          <span className="button">Choose files</span>
        </>
      )}
    </label>
  );
}

/** Collections with one name are versions of one suite, which two unrelated pastes are not. */
function asFile(text: string): Sending {
  return {
    files: [{ path: PASTED_FILE, file: new File([text], PASTED_FILE) }],
    name: `Pasted ${new Date().toLocaleString()}`,
  };
}

interface UploadFormProps {
  /** An earlier collection that is being mended, and its text. */
  earlier?: { collection: Collection; text: string };
}

export function UploadForm({ earlier }: UploadFormProps): ReactNode {
  const [, navigate] = useLocation();
  const [text, setText] = useState(earlier?.text ?? "");
  const choices = useRef<HTMLFormElement>(null);
  const kinds = useKinds();

  // The same text stays the same request, so that sending it again after a lost reply makes no second collection.
  const pasted = useMemo(() => asFile(text), [text]);
  const [sent, setSent] = useState<Sending>();

  async function post({ files, name }: Sending): Promise<string> {
    setSent({ files, name });
    const form = choices.current as HTMLFormElement;
    const params = paramsOf(new FormData(form));
    // The browser sends pasted text as UTF-8, whatever the field for files says.
    const url = apiUrl("/collections", { ...params, ...(name && { name: params.name || name, encoding: "utf-8" }) });
    const made = await postFiles<Collection>(url, await files).catch((error) =>
      Promise.reject(inFormWords(form, error)),
    );
    // Back then leads to the text, and not to an empty form.
    if (name) navigate(editPath(made.id), { replace: true });
    navigate(withParams("/submit", { collection: made.id }));
    return `Read ${plural(made.total, "puzzle")} into ${collectionPhrase(made)}.`;
  }
  const upload = useAction(post);

  return (
    <Card>
      <div className="stack">
        <Failure error={upload.error} />
        <div className="halves">
          <DropZone busy={upload.isPending} onFiles={(files) => upload.run({ files })} />
          <div className="stack snug">
            <Field label="Or paste puzzles">
              <textarea
                rows={10}
                wrap="off"
                spellCheck={false}
                value={text}
                onChange={({ target }) => setText(target.value)}
              />
            </Field>
            <div className="row spread">
              <div className="row snug">
                <span className="hint">Examples:</span>
                {kinds.map(({ name, label }) => {
                  const { sample } = viewOf(name);
                  return (
                    sample && (
                      <button key={name} type="button" className="tag" onClick={() => setText(sample)}>
                        {label}
                      </button>
                    )
                  );
                })}
              </div>
              <button
                type="button"
                className="button primary"
                disabled={!text.trim() || upload.isPending}
                onClick={() => upload.run(pasted)}
              >
                Check the text
              </button>
            </div>
          </div>
        </div>
        <details className="more" open={upload.error !== null || undefined}>
          <summary>Name, kind, notation, encoding and symbols</summary>
          <form ref={choices} className="fields" onSubmit={(event) => event.preventDefault()}>
            <Field label="Collection name">
              <input
                name="name"
                defaultValue={earlier?.collection.name}
                maxLength={200}
                placeholder="From the first file"
              />
            </Field>
            <Field label="Kind">
              <select name="kind">
                <option value="">From the content</option>
                {kinds.map(({ name, label }) => (
                  <option key={name} value={name}>
                    {label}
                  </option>
                ))}
              </select>
            </Field>
            <Field label="Notation">
              <select name="notation" defaultValue={earlier?.collection.notation ?? ""}>
                <option value="">From the content</option>
                {kinds.map(({ name, label, notations }) => (
                  <optgroup key={name} label={label}>
                    {notations.map((notation) => (
                      <option key={notation}>{notation}</option>
                    ))}
                  </optgroup>
                ))}
              </select>
            </Field>
            <EncodingField />
            <Field label="Symbols" hint="For boards that are drawn with other characters">
              <input
                name="symbols"
                defaultValue={earlier?.collection.symbols ?? ""}
                placeholder="Such as wall=X,box=*"
              />
            </Field>
          </form>
          {upload.error && sent && !sent.name && (
            <button type="button" className="button" onClick={() => upload.run(sent)}>
              Read the same files with these choices
            </button>
          )}
        </details>
      </div>
    </Card>
  );
}
