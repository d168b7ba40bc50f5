// The parts that written comparisons and reports are made of.

/** Every string is plain text, which each form escapes in its own way. */
export type Block =
  | { type: "title" | "heading" | "paragraph"; text: string }
  | { type: "bullets"; items: string[] }
  | { type: "table"; header: string[]; rows: string[][] };
