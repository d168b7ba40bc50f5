import type { Collection } from "@solveyard/contracts";
import { Upload } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { useLocation } from "wouter";
import { apiUrl, postFiles } from "../api/client.ts";
import { useChange, useSolvers } from "../api/queries.ts";
import { kindLabel, SAMPLES } from "../boards/index.ts";
import { withParams } from "../lib/paths.ts";
import { Field } from "../ui/controls.tsx";
import { Card } from "../ui/layout.tsx";
import { Failure, Loading } from "../ui/states.tsx";
import { chosenFiles, droppedFiles, type NamedFile } from "./dropped-files.ts";
import { useFileDrop } from "./use-file-drop.ts";

interface DropZoneProps {
  busy: boolean;
  onFiles: (files: Promise<NamedFile[]> | NamedFile[]) => void;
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
          <span className="muted">Text, XML or JSON; .zip and .gz too</span>
          <span className="button">Choose files</span>
        </>
      )}
    </label>
  );
}

/** The first step: files or pasted text become a collection. */
export function UploadForm(): ReactNode {
  const [, navigate] = useLocation();
  const [text, setText] = useState("");
  const name = useRef<HTMLInputElement>(null);
  const kind = useRef<HTMLSelectElement>(null);
  const kinds = new Set(useSolvers().data?.items.map((solver) => solver.kind));

  async function post(files: Promise<NamedFile[]> | NamedFile[]): Promise<Collection> {
    const form = new FormData();
    for (const { file, path } of await files) form.append("file", file, path);
    return postFiles(apiUrl("/collections", { name: name.current?.value.trim(), kind: kind.current?.value }), form);
  }
  const upload = useChange(post, ({ id }) => navigate(withParams("/submit", { collection: id })));
  const paste = (): void => upload.mutate([{ path: "pasted.txt", file: new File([text], "pasted.txt") }]);

  return (
    <Card>
      <div className="stack">
        <Failure error={upload.error} />
        <div className="halves">
          <DropZone busy={upload.isPending} onFiles={upload.mutate} />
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
                {SAMPLES.map(([label, sample]) => (
                  <button key={label} type="button" className="tag" onClick={() => setText(sample)}>
                    {label}
                  </button>
                ))}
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
        <details className="more">
          <summary>Name and kind</summary>
          <div className="fields">
            <Field label="Collection name">
              <input ref={name} maxLength={200} placeholder="From the first file" />
            </Field>
            <Field label="Kind">
              <select ref={kind}>
                <option value="">From the content</option>
                {[...kinds].map((value) => (
                  <option key={value} value={value}>
                    {kindLabel(value)}
                  </option>
                ))}
              </select>
            </Field>
          </div>
        </details>
      </div>
    </Card>
  );
}
