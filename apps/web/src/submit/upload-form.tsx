// The first step of submitting: files or pasted text become a collection.
import type { Collection } from "@solveyard/contracts";
import { Upload } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { useLocation } from "wouter";
import { useKinds } from "../api/catalogue.tsx";
import { apiUrl, postFiles } from "../api/client.ts";
import { useChange } from "../api/queries.ts";
import { viewOf } from "../boards/index.ts";
import { paramsOf } from "../lib/form.ts";
import { withParams } from "../lib/paths.ts";
import { Field } from "../ui/controls.tsx";
import { Card } from "../ui/layout.tsx";
import { Failure, Loading } from "../ui/states.tsx";
import { chosenFiles, droppedFiles, type NamedFile } from "./dropped-files.ts";
import { EncodingField } from "./encoding-field.tsx";
import { editPath, PASTED_FILE } from "./pasted.tsx";
import { useFileDrop } from "./use-file-drop.ts";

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
  const over = useFileDrop((data) => busy || onFiles(droppedFiles(data)));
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

interface UploadFormProps {
  /** An earlier collection that is being mended, and its text. */
  earlier?: { collection: Collection; text: string };
}

export function UploadForm({ earlier }: UploadFormProps): ReactNode {
  const [, navigate] = useLocation();
  const [text, setText] = useState(earlier?.text ?? "");
  const choices = useRef<HTMLFormElement>(null);
  const kinds = useKinds();

  async function post({ files, name }: Sending): Promise<void> {
    const params = paramsOf(new FormData(choices.current ?? undefined));
    // The browser sends pasted text as UTF-8, whatever the field for files says.
    const pasted = name && { name: params.name || name, encoding: "utf-8" };
    const form = new FormData();
    for (const { file, path } of await files) form.append("file", file, path);
    const { id } = await postFiles<Collection>(apiUrl("/collections", { ...params, ...pasted }), form);
    // Back then leads to the text, and not to an empty form.
    if (name) navigate(editPath(id), { replace: true });
    navigate(withParams("/submit", { collection: id }));
  }
  const upload = useChange(post);
  function paste(): void {
    // Collections with one name are versions of one suite, which two unrelated pastes are not.
    const name = `Pasted ${new Date().toLocaleString()}`;
    upload.mutate({ files: [{ path: PASTED_FILE, file: new File([text], PASTED_FILE) }], name });
  }

  return (
    <Card>
      <div className="stack">
        <Failure error={upload.error} />
        <div className="halves">
          <DropZone busy={upload.isPending} onFiles={(files) => upload.mutate({ files })} />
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
                onClick={paste}
              >
                Check the text
              </button>
            </div>
          </div>
        </div>
        <details className="more" open={upload.isError || undefined}>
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
        </details>
      </div>
    </Card>
  );
}
