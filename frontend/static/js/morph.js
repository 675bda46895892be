// Bringing part of a page up to date without disturbing focus, typed text, or what the reader has opened.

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
    const twin = findTwin(cursor, wanted);
    if (!twin) {
      shown.insertBefore(wanted, cursor);
      continue;
    }
    cursor = removeUntil(cursor, twin)?.nextSibling ?? null;
    if (twin instanceof Element) morph(twin, /** @type {Element} */ (wanted));
    else if (twin.nodeValue !== wanted.nodeValue) twin.nodeValue = wanted.nodeValue;
  }
  removeUntil(cursor, null);
}

/**
 * The node to keep for `wanted`. Only one with an id is worth looking ahead for.
 * @param {ChildNode | null} cursor
 * @param {Node} wanted
 */
function findTwin(cursor, wanted) {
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
