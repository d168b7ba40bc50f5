import { decodeFile, readText } from "@solveyard/intake/decode";
import iconv from "iconv-lite";
import { afterAll, expect, test } from "vitest";
import { ONE_PUSH } from "../support/levels.ts";
import { Scratch } from "../support/scratch.ts";

const scratch = new Scratch();
afterAll(() => scratch.close());

test.each([
  ["utf-8", "é"],
  ["windows-1252", "Müller, Björn: “Größe”"],
  ["windows-1250", "Příliš žluťoučký kůň"],
  ["windows-1251", "Самый первый склад"],
  ["koi8-r", "Самый первый склад"],
  ["shift_jis", "これは小さな倉庫です"],
  ["euc-kr", "첫 번째 창고 문제"],
  ["gbk", "第二关 小小的仓库"],
  ["big5", "第一關 小小的倉庫"],
])("%s is found, under a name that gives the same bytes back", (saved, title) => {
  const text = `; ${title}\n${ONE_PUSH}`;
  const bytes = iconv.encode(text, saved);
  const path = scratch.file("levels", bytes);
  expect(readText(path)).toBe(text);
  expect(iconv.encode(text, decodeFile(path).encoding)).toEqual(bytes);
});

test.each(["utf-8", "utf-16le", "utf-16be", "utf-32le"])("a byte-order mark names %s", (saved) => {
  const text = `; Склад 😀\n${ONE_PUSH}`.repeat(5000);
  expect(readText(scratch.file("levels", iconv.encode(text, saved, { addBOM: true }))) === text).toBe(true);
});

test.each(["utf-16le", "utf-16be"])("a long file in %s needs no byte-order mark and no letter past ASCII", (saved) => {
  const text = `; Level 1\n${ONE_PUSH}Title: the first one\n`.repeat(30_000);
  expect(readText(scratch.file("levels", iconv.encode(text, saved))) === text).toBe(true);
});

test.each(["utf8", "latin1"])("a lone word in %s is read however far down it stands", (saved) => {
  const text = `${ONE_PUSH.repeat(30_000)}; Größe`;
  expect(readText(scratch.file("levels", Buffer.from(text, saved))).slice(-5)).toBe("Größe");
});

test.each([
  `Tür\n${ONE_PUSH}`,
  '<?xml version="1.0" encoding="ISO-8859-1"?><Level Id="Café"/>',
  "\xa0\xa0####\n#\xa0@\xa0\xa0$.#",
])("%j is read in Latin-1", (text) => {
  expect(readText(scratch.file("levels", Buffer.from(text, "latin1")))).toBe(text.replaceAll("\xa0", " "));
});

test("an encoding that is named is used", () => {
  const { text, encoding } = decodeFile(scratch.file("levels", Buffer.from("é")), "windows-1252");
  expect([encoding, [...text.chunks()].join("")]).toEqual(["windows-1252", "Ã©"]);
});
