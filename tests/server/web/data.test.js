// The workbench's modules that need no browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { spreadsheetCsv } from '../../../server/web/page/data/csv.js';
import { guessEnds, nodeAttributes } from '../../../server/web/page/data/network.js';
import { prefixedName } from '../../../server/web/page/data/prefixes.js';
import { readTable } from '../../../server/web/page/data/table.js';
import { compareTerms, parseTerm } from '../../../server/web/page/data/terms.js';
import { parseWkt } from '../../../server/web/page/data/wkt.js';
import { isUpdate, missingDeclarations } from '../../../server/web/page/editor/scan.js';

const tableOf = (...lines) =>
  readTable(new Response(lines.map((line) => `${line.replaceAll(' ', '\t')}\n`).join('')));

test('terms are read with their escapes, and numbers by their datatype', () => {
  assert.equal(parseTerm(String.raw`"a\"\\n\n\u00E9"@en`).value, 'a"\\n\né');
  assert.equal(parseTerm('"5"^^<http://www.w3.org/2001/XMLSchema#unsignedByte>').number, 5);
  assert.equal(parseTerm('-1.5E3').number, -1500);
  for (const text of ['"5"', '"INF"^^<http://www.w3.org/2001/XMLSchema#double>', 'true']) {
    assert.equal(parseTerm(text).number, undefined);
  }
});

test('numbers and times are sorted by value', () => {
  const typed = (type) => (text) => `"${text}"^^<http://www.w3.org/2001/XMLSchema#${type}>`;
  const times = ['T01:00:00+02:00', 'T00:00:00.25Z', 'T00:00:00.5'].map(
    (time) => `2024-01-01${time}`,
  );
  const sorted = [
    typed('double')('-INF'),
    ...['2', '10', '1234567890123456781', '1234567890123456782'],
    ...times.map(typed('dateTime')),
    ...['"a2"', '"a10"'],
  ].map(parseTerm);
  assert.deepEqual([...sorted].reverse().sort(compareTerms), sorted);
});

test('only a name that SPARQL reads is offered', () => {
  const names = ['é1', 'µg', 'm²'].map((name) => prefixedName(`x:${name}`, new Map([['', 'x:']])));
  assert.deepEqual(names, [':é1', undefined, undefined]);
});

test('an answer that breaks off is an error, with its cause', async () => {
  const pieces = ['?a\n1\n\nerror: this answer is incomplete: timed out\n'];
  const pull = async (stream) => {
    if (pieces.length) return stream.enqueue(new TextEncoder().encode(pieces.pop()));
    await new Promise((resolve) => setTimeout(resolve, 50));
    stream.error(new Error('closed'));
  };
  await assert.rejects(readTable(new Response(new ReadableStream({ pull }))), /off: timed out/);
});

test('a CSV cell never starts a formula', async () => {
  const cells = ['"=A1"', '" +1"', '"@a"', '"-"', '"\\tx"', '-2', '"a\\"b"'].map(parseTerm);
  const text = await spreadsheetCsv([], [cells]).text();
  assert.ok(text.endsWith(`"'=A1","' +1","'@a","'-","'\tx",-2,"a""b"\r\n`), text);
});

test('WKT is read in either axis order, and only in degrees', () => {
  const point = [{ kind: 'point', place: [2, 1] }];
  assert.deepEqual(parseWkt('point z (1 2 3)'), point);
  assert.deepEqual(parseWkt('<http://www.opengis.net/def/crs/EPSG/0/4326> POINT(2 1)'), point);
  const kinds = parseWkt(
    'GEOMETRYCOLLECTION(MULTIPOINT((1 2),(3 4)), POINT EMPTY, MULTILINESTRING((1 2,3 4)), POLYGON((0 0,1 0,1 1,0 0)))',
  ).map(({ kind }) => kind);
  assert.deepEqual(kinds, ['point', 'point', 'line', 'polygon']);
  for (const text of ['POINT(1)', 'POINT(1 200)', '<http://e/EPSG/0/3857> POINT(1 2)']) {
    assert.deepEqual(parseWkt(text), []);
  }
});

test('edges are found by shared values, and attributes of both ends are joined', async () => {
  const table = await tableOf(
    '?kind ?a ?aRank ?b ?bRank ?miles',
    '<k> <x> 1 <y> 2 10',
    '<k> <x> 1 <z> 3 20',
    '<k> <y> 2 <z> 3 30',
  );
  const ends = guessEnds(table);
  assert.deepEqual([ends.source.name, ends.target.name], ['a', 'b']);
  const attributes = nodeAttributes(table, ends);
  assert.deepEqual(
    Array.from(attributes.keys(), ({ name }) => name),
    ['kind', 'aRank'],
  );
  assert.equal(attributes.get(table.columns[2]).get('<z>').number, 3);
  assert.equal(guessEnds(await tableOf('?name ?rank', '"a" 1', '"b" 2')), undefined);
});

test('strings, comments and IRIs hide keywords and prefixes', () => {
  assert.ok(isUpdate('BASE <a#b> # ASK\nprefix insert:<c> delete where {}'));
  assert.ok(!isUpdate('PREFIX drop: <c> # DROP\nSELECT * { "DROP" }'));
  const known = new Map([...'abcdef'].map((name) => [name, name]));
  const text =
    'PREFIX a: <x> ASK { a:s b:p "c:x", <d:x>, _:e, 1 # e:x\n FILTER(?a <f:x && ?b > 1) }';
  assert.equal(missingDeclarations(text, known), 'PREFIX b: <b>\nPREFIX f: <f>\n');
  known.set('', 'x');
  const tight = 'ASK { ?s:p ?o FILTER(1-c:x(?o)) }';
  assert.equal(missingDeclarations(tight, known), 'PREFIX : <x>\nPREFIX c: <c>\n');
});
