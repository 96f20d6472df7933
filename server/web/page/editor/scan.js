// The little that the page needs to know about SPARQL text. The server does the parsing.

const opaque =
  /"""(?:[^\\]|\\.)*?"""|'''(?:[^\\]|\\.)*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|<[^\s<>"{}|^`]*>|\\.|#[^\n]*/gs;
const declaration = /\bPREFIX\s*([^\s:]*):\s*<([^>]*)>/gi;
// A prefixed name, whose prefix is the group, or else a variable, a label or a word.
const nameOrWord =
  /[?$][\p{L}\p{N}_]+|_:[\p{L}\p{N}_-]+|(\p{L}[\p{L}\p{N}_.-]*|):[\p{L}\p{N}_:%-]*|\p{L}[\p{L}\p{N}_]*/gu;
const prologue = /^(\s|PREFIX\s*[^\s:]*:\s*<>|BASE\s*<>|VERSION\s*"")*/i;

/**
 * Without comments, and with empty strings.
 * @param {string} text
 */
export function withoutProse(text) {
  return text.replace(opaque, (token) => {
    if (token[0] === '#') return ' ';
    return token[0] === '"' || token[0] === "'" ? '""' : token;
  });
}

/** @param {string} text */
function skeleton(text) {
  return withoutProse(text).replace(/<[^\s<>]*>/g, '<>');
}

/** @param {string} text */
export function isUpdate(text) {
  const body = skeleton(text).replace(prologue, '');
  return /^(INSERT|DELETE|WITH|LOAD|CLEAR|DROP|CREATE|ADD|MOVE|COPY)\b/i.test(body);
}

/**
 * @param {string} text
 * @returns {import('../data/prefixes.js').Prefixes}
 */
export function declaredPrefixes(text) {
  const matches = withoutProse(text).matchAll(declaration);
  return new Map(Array.from(matches, ([, name, namespace]) => [name, namespace]));
}

/**
 * PREFIX lines for the known prefixes that the text uses and does not declare.
 * @param {string} text
 * @param {import('../data/prefixes.js').Prefixes} known
 */
export function missingDeclarations(text, known) {
  const tokens = skeleton(text).matchAll(nameOrWord);
  const used = new Set(Array.from(tokens, ([, name]) => name));
  const declared = declaredPrefixes(text);
  return [...used]
    .filter((name) => known.has(name) && !declared.has(name))
    .map((name) => `PREFIX ${name}: <${known.get(name)}>\n`)
    .join('');
}
