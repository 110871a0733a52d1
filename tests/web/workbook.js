// Writes .xlsx files, as stored zip archives.

import fs from "node:fs";
import zlib from "node:zlib";

function zip(parts) {
  const numbers = (...values) => Buffer.from(new Uint32Array(values).buffer);
  const [entries, index] = [[], []];
  for (const [name, text] of Object.entries(parts)) {
    const bytes = Buffer.from(text);
    const crc = zlib.gzipSync(bytes).subarray(-8).readUInt32LE();
    const common = Buffer.concat([Buffer.from([20, 0]), numbers(0, 0, crc, bytes.length, bytes.length, name.length)]);
    index.push(numbers(0x02014b50), Buffer.from([20, 0]), common, Buffer.alloc(10), numbers(Buffer.concat(entries).length), Buffer.from(name));
    entries.push(numbers(0x04034b50), common, Buffer.from(name), bytes);
  }
  const [body, directory] = [Buffer.concat(entries), Buffer.concat(index)];
  return Buffer.concat([body, directory, numbers(0x06054b50, 0, 0x10001 * Object.keys(parts).length, directory.length, body.length), Buffer.alloc(2)]);
}

/** Each sheet is rows of cells: text, a number, {date: serial} or {padded: number}. */
export function writeWorkbook(file, sheets) {
  const strings = [];
  const cell = (value, column, row) => {
    const [kind, number] = typeof value === "string" ? ['t="s"', strings.push(value) - 1] : value?.date ? ['s="1"', value.date] : value?.padded ? ['s="2"', value.padded] : ["", value];
    return value === null ? "" : `<c r="${"ABCDEFGH"[column]}${row + 1}" ${kind}><v>${number}</v></c>`;
  };
  const sheetOf = (rows) => `<worksheet><sheetData>${rows.map((cells, row) => `<row r="${row + 1}">${cells.map((value, column) => cell(value, column, row)).join("")}</row>`).join("")}</sheetData></worksheet>`;
  const names = Object.keys(sheets);
  const link = (id, type, target) => `<Relationship Id="${id}" Type="relationships/${type}" Target="${target}"/>`;
  const parts = {
    ...Object.fromEntries(names.map((name, i) => [`xl/s${i}.xml`, sheetOf(sheets[name])])),
    "xl/workbook.xml": `<workbook><sheets>${names.map((name, i) => `<sheet name="${name}" r:id="s${i}"/>`).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${names.map((_, i) => link(`s${i}`, "worksheet", `s${i}.xml`)).join("")}${link("a", "styles", "/xl/styles.xml")}${link("b", "sharedStrings", "strings.xml")}</Relationships>`,
    "xl/styles.xml": '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="000"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></styleSheet>',
    "xl/strings.xml": `<sst>${strings.map((text) => `<si><t>${text}</t></si>`).join("")}</sst>`,
  };
  fs.writeFileSync(file, zip(parts));
  return file;
}
