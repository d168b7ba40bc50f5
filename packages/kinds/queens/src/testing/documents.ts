/** Each column's starting row, or null. */
type Rows = (number | null)[];

const ID_OFFSET = 100;

/** OptaPlanner's model as Jackson writes it, with ids that differ from the indexes. */
export function jsonOf(rows: Rows): string {
  const lines = rows.map((_, index) => ({ id: ID_OFFSET + index, index }));
  const queenList = rows.map((row, id) => ({ id, column: ID_OFFSET + id, row: row === null ? null : ID_OFFSET + row }));
  return JSON.stringify({ id: 0, n: rows.length, columnList: lines, rowList: lines, queenList, score: null }, null, 2);
}

function xmlOf(rows: Rows, name: (line: string, index: number) => string, refer: typeof name): string {
  const list = (line: string): string[] => [
    `<${line.toLowerCase()}List>`,
    ...rows.map((_, at) => `<${line}${name(line, at)}><id>${ID_OFFSET + at}</id><index>${at}</index></${line}>`),
    `</${line.toLowerCase()}List>`,
  ];
  const queens = rows.map(
    (row, at) => `<Queen><id>${at}</id>${refer("Column", at)}${row === null ? "" : refer("Row", row)}</Queen>`,
  );
  const parts = [...list("Column"), ...list("Row"), "<queenList>", ...queens, "</queenList>"];
  return `<NQueens>\n<id>0</id><n>${rows.length}</n>\n${parts.join("\n")}\n</NQueens>\n`;
}

/** The model as XStream writes it with references by id. */
export function idXmlOf(rows: Rows): string {
  return xmlOf(
    rows,
    (line, at) => ` id="${line}${at}"`,
    (line, at) => `<${line.toLowerCase()} reference="${line}${at}"/>`,
  );
}

/** The model as XStream writes it with references by XPath. */
export function pathXmlOf(rows: Rows): string {
  const refer = (line: string, at: number): string =>
    `<${line.toLowerCase()} reference="../../../${line.toLowerCase()}List/${line}${at > 0 ? `[${at + 1}]` : ""}"/>`;
  return xmlOf(rows, () => "", refer);
}
