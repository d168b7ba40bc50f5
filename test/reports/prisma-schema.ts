// The tables that prisma/schema.prisma describes and those that a database has, as lines that can be compared.
// `prisma migrate diff` does this too, but with an engine that it has to download.
import { query } from "../support/servers.ts";

const COLUMN_TYPES: Record<string, string> = {
  Int: "integer",
  BigInt: "bigint",
  Float: "double precision",
  String: "text",
  Boolean: "boolean",
  Bytes: "bytea",
  Json: "jsonb",
  "Json Json": "json",
  "DateTime Timestamptz(3)": "timestamp(3) with time zone",
};

const DEFAULTS: Record<string, string> = {
  "autoincrement()": "nextval",
  "now()": "CURRENT_TIMESTAMP",
  "[]": "ARRAY[]",
};

function readModels(schema: string) {
  return [...schema.replace(/\/\/.*/g, "").matchAll(/^model (\w+) \{(.*?)^\}/gms)].map(([, name, body]) => ({
    name,
    body,
    table: /@@map\("(\w+)"\)/.exec(body)?.[1] ?? name,
    fields: [...body.matchAll(/^ *(\w+) +(\w+)(\?|\[\])?(.*)/gm)].map(([, field, type, arity, rest]) => {
      return { field, type, arity, rest, column: /@map\("(\w+)"\)/.exec(rest)?.[1] ?? field };
    }),
  }));
}

type Model = ReturnType<typeof readModels>[number];

function columnsOf(model: Model, fields: string): string {
  return fields.replace(/\w+/g, (name) => model.fields.find(({ field }) => field === name)?.column ?? `no ${name}`);
}

function fieldLines(model: Model, { type, arity, rest, column }: Model["fields"][number], models: Model[]): string[] {
  const target = models.find(({ name }) => name === type);
  if (target) {
    const [, from, to] = /fields: \[(.*?)\], references: \[(.*?)\]/.exec(rest) ?? [];
    return from ? [`foreign (${columnsOf(model, from)}) ${target.table}(${columnsOf(target, to)})`] : [];
  }
  const native = /@db\.(\S+)/.exec(rest)?.[1];
  const given = /@default\((\w+\(\)|[^)]*)\)/.exec(rest)?.[1];
  const parts = [
    column,
    COLUMN_TYPES[native ? `${type} ${native}` : type] + (arity === "[]" ? arity : ""),
    !arity && "required",
    given && `= ${DEFAULTS[given] ?? given.replaceAll('"', "'")}`,
  ];
  const keys = [...rest.matchAll(/@(id|unique)\b/g)].map(([, key]) => `${key} (${column})`);
  return [parts.filter(Boolean).join(" "), ...keys];
}

export function describeSchema(schema: string): string[] {
  const models = readModels(schema);
  const lines = models.flatMap((model) =>
    [
      ...model.fields.flatMap((field) => fieldLines(model, field, models)),
      ...[...model.body.matchAll(/@@(id|unique|index)\(\[(.*?)\]/g)].map(
        ([, key, fields]) => `${key} (${columnsOf(model, fields)})`,
      ),
    ].map((line) => `${model.table}: ${line}`),
  );
  return lines.sort();
}

/** It leaves out indexes on expressions, which Prisma cannot describe. */
const DESCRIBE = String.raw`
  WITH ours AS (SELECT oid, relname FROM pg_class
    WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND relname <> '_prisma_migrations')
  SELECT relname || ': ' || concat_ws(' ', attname, format_type(atttypid, atttypmod),
      CASE WHEN attnotnull THEN 'required' END, '= ' || substring(pg_get_expr(adbin, adrelid) FROM '^[^(:]+')) AS line
    FROM ours JOIN pg_attribute ON attrelid = ours.oid AND attnum > 0 AND NOT attisdropped
    LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
  UNION ALL
  SELECT relname || ': ' || CASE WHEN indisprimary THEN 'id' WHEN indisunique THEN 'unique' ELSE 'index' END
      || replace(substring(pg_get_indexdef(indexrelid) FROM ' \([^)]*\)'), '"', '')
    FROM ours JOIN pg_index ON indrelid = ours.oid AND indexprs IS NULL
  UNION ALL
  SELECT relname || ': foreign ' || regexp_replace(pg_get_constraintdef(key.oid), 'FOREIGN KEY |REFERENCES | ON .*', '', 'g')
    FROM ours JOIN pg_constraint key ON conrelid = ours.oid AND contype = 'f'`;

export async function describeDatabase(url: string): Promise<string[]> {
  return (await query(url, DESCRIBE)).map((row) => row.line).sort();
}
