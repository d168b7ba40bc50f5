// Lets the user name the encoding of the files that they send.
import type { ReactNode } from "react";
import { Field } from "../ui/controls.tsx";

export function EncodingField(): ReactNode {
  return (
    <Field label="Encoding" hint="Such as gbk or windows-1251, if text comes out garbled">
      <input name="encoding" placeholder="From the content" />
    </Field>
  );
}
