// Exports a list of results: as it is filtered and sorted on the page, or whole.
import { type ReactNode, useState } from "react";
import { useKind } from "../api/catalogue.tsx";
import { apiUrl } from "../api/client.ts";
import { formatName } from "../boards/words.ts";
import type { Params } from "../lib/paths.ts";
import { Checkbox } from "../ui/controls.tsx";
import { DownloadMenu } from "../ui/menu.tsx";

interface ExportMenuProps {
  kind: string;
  /** The API's path of the export. */
  path: string;
  /** What every export of this list takes. */
  params?: Params;
  /** The filters and the order that the user has chosen. */
  shown: Params;
}

export function ExportMenu({ kind, path, params, shown }: ExportMenuProps): ReactNode {
  const [withPuzzle, setWithPuzzle] = useState(false);
  const formats = ["csv", "jsonl", "parquet", ...useKind(kind).exportFormats];
  const group = (name: string, choice: Params): ReactNode => (
    <fieldset>
      <legend className="hint">{name}</legend>
      {formats.map((format) => (
        <a
          key={format}
          href={apiUrl(path, { format, ...params, ...choice, puzzle: withPuzzle ? "true" : null })}
          download
        >
          {formatName(format)}
        </a>
      ))}
    </fieldset>
  );
  return (
    <DownloadMenu name="Export">
      {Object.values(shown).some(Boolean) && group("As filtered and sorted", shown)}
      {group("Every result", {})}
      <Checkbox checked={withPuzzle} onChange={({ target }) => setWithPuzzle(target.checked)}>
        With each puzzle's text
      </Checkbox>
    </DownloadMenu>
  );
}
