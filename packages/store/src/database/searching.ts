// Finds and sorts text as people read it: in any case, and with or without accents. The database's locale may know only
// ASCII, and it may have no extensions, so nothing here depends on either.
import { join, type Sql, sql } from "./bulk.ts";

const ACCENTS = "[\\u0300-\\u036f]";

/**
 * The text without accents, and in small letters as far as they are ASCII or among `letters`. Most text is all ASCII, and
 * is spared the work. So is any text in a database of the encoding SQL_ASCII, which cannot normalise it.
 */
export function folded(text: Sql, letters = ""): Sql {
  const capitals = [...letters.toUpperCase().normalize("NFKD")].filter((one) => [...one.toLowerCase()].length === 1);
  return sql`lower(CASE WHEN octet_length(${text}) = length(${text}) THEN ${text}
    ELSE translate(regexp_replace(normalize(${text}, NFKD), ${ACCENTS}, '', 'g'),
      ${capitals.join("")}, ${capitals.map((one) => one.toLowerCase()).join("")}) END COLLATE "C")`;
}

/** Whether any of the texts has this part, taken literally. */
export function anyContains(texts: readonly Sql[], part: string): Sql {
  const sought = folded(sql`${part.trim()}::text`, part);
  return sql`(${join(
    texts.map((text) => sql`strpos(${folded(text, part)}, ${sought}) > 0`),
    " OR ",
  )})`;
}
