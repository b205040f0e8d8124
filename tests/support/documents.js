// Makes PDFs and workbooks at test time, so that none is committed.

import { createHash } from 'node:crypto';
import { crc32, deflateRawSync } from 'node:zlib';

const FONTS = {
  Plain: '/Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding',
  Bold: '/Type1 /BaseFont /Helvetica-Bold /Encoding /WinAnsiEncoding',
  // Not embedded, so its letters can be told only with the extension's CMaps.
  Japanese: `/Type0 /BaseFont /HeiseiMin-W3 /Encoding /UniJIS-UCS2-H /DescendantFonts [<< /Type /Font
    /Subtype /CIDFontType0 /BaseFont /HeiseiMin-W3 /CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >>
    /FontDescriptor << /Type /FontDescriptor /FontName /HeiseiMin-W3 /Flags 6 >> >>]`,
};

/** In place of a page's lines, a page that is only a picture. */
export const PICTURE = Symbol('picture');

/**
 * Each page is a list of lines, each of which is a paragraph. A line is a string, a list of cells, or
 * `{ text, size, bold, href, page, value }`: `href` or `page` makes it a link, and `value` puts a filled field after it.
 * Text is Latin-1 or Japanese.
 */
export function pdf(pages, { title = '', trailer = '' } = {}) {
  const pageRef = (number) => `${2 + number * 2} 0 R`;
  const fonts = Object.entries(FONTS).map(([name, font]) => `/${name} << /Type /Font /Subtype ${font} >>`);
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, index) => pageRef(index + 1)).join(' ')}]
      /MediaBox [0 0 612 792] /Resources << /Font << ${fonts.join(' ')} >> >> >>`,
    `<< /Title <feff${utf16(title)}> >>`,
  ];
  for (const lines of pages) {
    const { content, annotations } = drawPage(lines, pageRef);
    objects.push(
      `<< /Type /Page /Parent 2 0 R /Contents ${objects.length + 2} 0 R /Annots [${annotations.join(' ')}] >>`,
      `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
    );
  }
  let file = '%PDF-1.4\n';
  let places = '0000000000 65535 f \n';
  for (const [index, object] of objects.entries()) {
    places += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const size = objects.length + 1;
  const end = `trailer\n<< /Size ${size} /Root 1 0 R /Info 3 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(`${file}xref\n0 ${size}\n${places}${end}`, 'latin1');
}

export const scannedPdf = () => pdf([PICTURE]);

/** No password opens it, so its page need not really be encrypted. */
export function lockedPdf() {
  const [owner, user, id] = ['owner', 'user', 'id'].map((seed) => createHash('sha256').update(seed).digest('hex'));
  const lock = `/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <${owner}> /U <${user}> >>`;
  return pdf([[]], { trailer: `${lock} /ID [<${id}> <${id}>]` });
}

const utf16 = (text) => Buffer.from(text, 'utf16le').swap16().toString('hex');
const latin1 = (text) => Buffer.from(text, 'latin1').toString('hex');

function drawPage(lines, pageRef) {
  const annotations = [];
  if (lines === PICTURE) {
    return { content: 'q 400 0 0 400 100 300 cm BI /W 2 /H 2 /BPC 8 /CS /G /F /AHx ID 00ffff00> EI Q', annotations };
  }
  let [content, y] = ['', 750];
  for (const line of lines) {
    const cells = [line].flat().map((cell) => (typeof cell === 'object' ? cell : { text: String(cell) }));
    y -= 2.6 * Math.max(...cells.map(({ size = 12 }) => size));
    for (const [column, { text, size = 12, bold, href, page, value }] of cells.entries()) {
      const x = 60 + (column * 500) / cells.length;
      const isLatin = [...text].every((letter) => letter <= 'ÿ');
      const [font, letters] = isLatin ? [bold ? 'Bold' : 'Plain', latin1(text)] : ['Japanese', utf16(text)];
      content += `BT /${font} ${size} Tf ${x} ${y} Td <${letters}> Tj ET\n`;
      const right = x + text.length * size * (isLatin ? 0.6 : 1);
      const annotate = (left, width, rest) =>
        annotations.push(`<< /Type /Annot /Rect [${left} ${y - 3} ${left + width} ${y + size}] ${rest} >>`);
      if (href) annotate(x, right - x, `/Subtype /Link /A << /S /URI /URI <${latin1(href)}> >>`);
      if (page) annotate(x, right - x, `/Subtype /Link /Dest [${pageRef(page)} /Fit]`);
      if (value) annotate(right, 150, `/Subtype /Widget /FT /Tx /T (at ${x} ${y}) /V <feff${utf16(value)}>`);
    }
  }
  return { content, annotations };
}

/** `sheets` maps each sheet's name to its rows. A cell is a string, a number, a boolean, a Date or null. */
export function xlsx(sheets, { hidden = [] } = {}) {
  const schemas = 'http://schemas.openxmlformats.org';
  const [main, kinds] = [`${schemas}/spreadsheetml/2006/main`, `${schemas}/officeDocument/2006/relationships`];
  const relation = (id, kind, target) => `<Relationship Id="${id}" Type="${kinds}/${kind}" Target="${target}"/>`;
  const relations = (all) => `<Relationships xmlns="${schemas}/package/2006/relationships">${all}</Relationships>`;
  const each = (write) => Object.keys(sheets).map(write).join('');
  const listed = each((name, index) => {
    const state = hidden.includes(name) ? 'hidden' : 'visible';
    return `<sheet name="${escaped(name)}" sheetId="${index + 1}" state="${state}" r:id="s${index}"/>`;
  });
  const parts = {
    '_rels/.rels': relations(relation('book', 'officeDocument', 'xl/workbook.xml')),
    'xl/workbook.xml': `<workbook xmlns="${main}" xmlns:r="${kinds}"><sheets>${listed}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relations(each((_, at) => relation(`s${at}`, 'worksheet', `worksheets/${at}.xml`))),
    'xl/styles.xml': `<styleSheet xmlns="${main}"><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>`,
  };
  for (const [index, rows] of Object.values(sheets).entries()) {
    const data = rows.map((row) => `<row>${row.map(cellXml).join('')}</row>`).join('');
    parts[`xl/worksheets/${index}.xml`] = `<worksheet xmlns="${main}"><sheetData>${data}</sheetData></worksheet>`;
  }
  return zip(parts);
}

const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

function cellXml(value) {
  if (value === null) return '<c/>';
  if (value instanceof Date) return `<c s="1"><v>${(value - Date.UTC(1899, 11, 30)) / 86_400_000}</v></c>`;
  if (typeof value === 'string') return `<c t="inlineStr"><is><t>${escaped(value)}</t></is></c>`;
  return `<c t="${typeof value === 'boolean' ? 'b' : 'n'}"><v>${Number(value)}</v></c>`;
}

function zip(parts) {
  const short = (...values) => Buffer.from(Uint16Array.from(values).buffer);
  const long = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  let [files, directory] = [Buffer.alloc(0), Buffer.alloc(0)];
  for (const [path, text] of Object.entries(parts)) {
    const [name, data] = [Buffer.from(path), Buffer.from(text)];
    const packed = deflateRawSync(data);
    // Version, flags, method, time and date; checksum and sizes; the lengths of the name and of extras.
    const facts = [short(20, 0, 8, 0, 33), long(crc32(data), packed.length, data.length), short(name.length, 0)];
    const entry = [long(0x02014b50), short(20), ...facts, short(0, 0, 0), long(0, files.length), name];
    directory = Buffer.concat([directory, ...entry]);
    files = Buffer.concat([files, long(0x04034b50), ...facts, name, packed]);
  }
  const count = Object.keys(parts).length;
  const end = [long(0x06054b50), short(0, 0, count, count), long(directory.length, files.length), short(0)];
  return Buffer.concat([files, directory, ...end]);
}
