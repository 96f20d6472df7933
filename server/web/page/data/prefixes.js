// The prefixes that the page knows: common ones, those of loaded files, and the query's own.

/** @typedef {Map<string, string>} Prefixes From a name, without its colon, to a namespace. */

const common = {
  dcterms: 'http://purl.org/dc/terms/',
  foaf: 'http://xmlns.com/foaf/0.1/',
  geo: 'http://www.opengis.net/ont/geosparql#',
  geof: 'http://www.opengis.net/def/function/geosparql/',
  math: 'http://www.w3.org/2005/xpath-functions/math#',
  owl: 'http://www.w3.org/2002/07/owl#',
  rdf: 'http://www.w3.org/1999/02/22-rdf-syntax-ns#',
  rdfs: 'http://www.w3.org/2000/01/rdf-schema#',
  schema: 'https://schema.org/',
  skos: 'http://www.w3.org/2004/02/skos/core#',
  xsd: 'http://www.w3.org/2001/XMLSchema#',
  '': 'http://ternion.invalid/',
};

/**
 * @param {Record<string, string>} ofStore
 * @param {Prefixes} declared
 * @returns {Prefixes}
 */
export function knownPrefixes(ofStore, declared) {
  const loaded = Object.entries(ofStore).filter(([, namespace]) => isWritableIri(namespace));
  return new Map([...Object.entries(common), ...loaded, ...declared]);
}

/**
 * Whether the IRI stays one token between angle brackets.
 * @param {string} iri
 */
export function isWritableIri(iri) {
  return !/[\0- <>"{}|^`\\]/.test(iri);
}

/**
 * The prefixed name, if the IRI has one.
 * @param {string} iri
 * @param {Prefixes} prefixes
 */
export function prefixedName(iri, prefixes) {
  let best;
  for (const [name, namespace] of prefixes) {
    if (!iri.startsWith(namespace)) continue;
    const local = iri.slice(namespace.length);
    const candidate = `${name}:${local}`;
    // SPARQL's names have none of Latin-1's signs that count as letters.
    const fits = /^[\p{L}\p{Nd}_][\p{L}\p{Nd}_-]*$/u.test(local) && !/[ªµº]/.test(local);
    if (fits && (!best || candidate.length < best.length)) best = candidate;
  }
  return best;
}
