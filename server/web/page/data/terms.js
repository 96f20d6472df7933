// RDF terms: read from the syntax that TSV results and N-Triples share, compared and shown.
import { prefixedName } from './prefixes.js';

/**
 * @typedef {object} Term
 * @property {'iri' | 'blank' | 'literal' | 'triple'} kind
 * @property {string} value
 * @property {string} source As it was sent, which is the same for equal terms.
 * @property {string} [annotation] A literal's datatype, or "@" and its language.
 * @property {number} [number] Only for a finite number.
 */

const xsd = 'http://www.w3.org/2001/XMLSchema#';
const numericType = /^(double|float|decimal|\w*([iI]nteger|[iI]nt|[lL]ong|[sS]hort|[bB]yte))$/;
const numeral = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** @type {Record<string, string>} */
const escapes = { t: '\t', b: '\b', n: '\n', r: '\r', f: '\f' };

/** @param {string} text */
function unescaped(text) {
  return text.replace(/\\(u\w{4}|U\w{8}|.)/g, (_, code) =>
    code.length > 1 ? String.fromCodePoint(parseInt(code.slice(1), 16)) : (escapes[code] ?? code),
  );
}

/**
 * @param {string} source
 * @param {string} value
 * @param {string} annotation
 * @returns {Term}
 */
function literal(source, value, annotation) {
  const numeric = annotation.startsWith(xsd) && numericType.test(annotation.slice(xsd.length));
  const number = numeric && numeral.test(value) ? Number(value) : NaN;
  return {
    kind: 'literal',
    value,
    source,
    annotation,
    number: isFinite(number) ? number : undefined,
  };
}

/**
 * @param {string} source Empty for an unbound variable.
 * @returns {Term | undefined}
 */
export function parseTerm(source) {
  if (!source) return undefined;
  if (source.startsWith('<<')) return { kind: 'triple', value: source, source };
  if (source[0] === '<') return { kind: 'iri', value: unescaped(source.slice(1, -1)), source };
  if (source[0] === '_') return { kind: 'blank', value: source, source };
  if (source[0] === '"') {
    const end = source.lastIndexOf('"');
    const annotation = source[end + 1] === '^' ? source.slice(end + 4, -1) : source.slice(end + 1);
    return literal(source, unescaped(source.slice(1, end)), annotation);
  }
  if (!numeral.test(source)) return literal(source, source, `${xsd}boolean`);
  const type = /e/i.test(source) ? 'double' : source.includes('.') ? 'decimal' : 'integer';
  return literal(source, source, xsd + type);
}

/**
 * @param {string} iri
 * @returns {Term}
 */
export function iriTerm(iri) {
  return { kind: 'iri', value: iri, source: `<${iri}>` };
}

const alphabet = new Intl.Collator('en', { numeric: true });

/**
 * Where a number or a point in time lies among its like.
 * @param {Term} term
 * @returns {[number, number | bigint]} Its kind, which is 2 for all other terms, and its place.
 */
function placeOf({ number, value, annotation }) {
  if (number !== undefined) {
    return [0, Number.isSafeInteger(number) || !/^-?\d+$/.test(value) ? number : BigInt(value)];
  }
  if (/#(double|float)$/.test(annotation ?? '') && /^[+-]?INF$/.test(value)) {
    return [0, value[0] === '-' ? -Infinity : Infinity];
  }
  if (annotation !== `${xsd}dateTime`) return [2, 0];
  const time = Date.parse(/(Z|[+-]\d\d:\d\d)$/.test(value) ? value : `${value}Z`);
  return isNaN(time) ? [2, 0] : [1, time];
}

/**
 * Numbers and then times by value, then everything else by its text.
 * @param {Term} a
 * @param {Term} b
 */
export function compareTerms(a, b) {
  const [[aKind, aPlace], [bKind, bPlace]] = [placeOf(a), placeOf(b)];
  if (aKind !== bKind) return aKind - bKind;
  if (aKind === 2) return alphabet.compare(a.value, b.value);
  return Number(aPlace > bPlace) - Number(aPlace < bPlace);
}

const mostShown = 500;

/**
 * Short and readable: doubles to six decimals, as the shell prints them.
 * @param {Term | undefined} term
 * @param {import('./prefixes.js').Prefixes} prefixes
 */
export function termText(term, prefixes) {
  if (!term) return '';
  if (term.number !== undefined && /(double|float)$/.test(term.annotation ?? '')) {
    const size = Math.abs(term.number);
    const plain = size === 0 || (size >= 1e-3 && size < 1e15);
    return plain ? term.number.toFixed(6) : term.number.toExponential(6);
  }
  const text = (term.kind === 'iri' && prefixedName(term.value, prefixes)) || term.value;
  return shortened(text, mostShown);
}

/**
 * For where there is room for a word: an IRI's last part.
 * @param {Term} term
 */
export function termLabel(term) {
  const local = term.kind === 'iri' && term.value.slice(-200).match(/[^/#]+(?=[/#]?$)/)?.[0];
  return shortened(local || term.value, 32);
}

/**
 * @param {string} text
 * @param {number} most
 */
function shortened(text, most) {
  // The cut must not leave half of a surrogate pair.
  return text.length > most ? `${text.slice(0, most - 1).replace(/[\uD800-\uDBFF]$/, '')}…` : text;
}
