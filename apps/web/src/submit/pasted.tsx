// Pasted text is uploaded as a file, so it can always be read back from its collection and mended.
import type { Page, UploadedFile } from "@solveyard/contracts";
import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { apiUrl } from "../api/client.ts";
import { useApi } from "../api/queries.ts";
import { withParams } from "../lib/paths.ts";

export const PASTED_FILE = "pasted.txt";

/** The form, filled with the text of a collection. */
export function editPath(collectionId: string): string {
  return withParams("/submit", { edit: collectionId });
}

/** Leads to where a collection's faults can be mended. */
export function MendLink({ collectionId }: { collectionId: string }): ReactNode {
  const files = useApi<Page<UploadedFile>>(apiUrl(`/collections/${collectionId}/files`)).data?.items;
  if (!files) return null;
  const pasted = files.length === 1 && files[0].name === PASTED_FILE;
  return (
    <Link href={pasted ? editPath(collectionId) : "/submit"} className="button">
      <Pencil /> {pasted ? "Edit the text" : "Submit the mended file"}
    </Link>
  );
}
