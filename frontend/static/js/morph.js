// Updates part of a page without disturbing focus, typed text, or what the reader has opened.

/** @param {Node} node */
const identity = (node) => (node instanceof Element ? `${node.nodeName}#${node.id}` : node.nodeName);

/**
 * @param {Element} shown
 * @param {Element} fresh
 */
export function morph(shown, fresh) {
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
  let cursor = shown.firstChild;
  for (const wanted of [...fresh.childNodes]) {
    const match = findMatch(cursor, wanted);
    if (!match) {
      shown.insertBefore(wanted, cursor);
      continue;
    }
    cursor = removeUntil(cursor, match)?.nextSibling ?? null;
    if (match instanceof Element) morph(match, /** @type {Element} */ (wanted));
    else if (match.nodeValue !== wanted.nodeValue) match.nodeValue = wanted.nodeValue;
  }
  removeUntil(cursor, null);
}

/**
 * Finds the existing node to keep for `wanted`. It looks past the cursor only for a node that has an id.
 * @param {ChildNode | null} cursor
 * @param {Node} wanted
 */
function findMatch(cursor, wanted) {
  const named = wanted instanceof Element && wanted.id;
  for (let node = cursor; node; node = named ? node.nextSibling : null) {
    if (identity(node) === identity(wanted)) return node;
  }
  return null;
}

/**
 * @param {ChildNode | null} node
 * @param {ChildNode | null} end
 */
function removeUntil(node, end) {
  while (node && node !== end) {
    const next = node.nextSibling;
    node.remove();
    node = next;
  }
  return node;
}
