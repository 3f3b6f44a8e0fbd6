// Builds elements. A string always becomes a text node, and the page's policy forbids every way to parse markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Iterable<Leaf | Iterable<Leaf>>} Child */
/**
 * Attributes, but for `onEVENT` listeners and `style`, which maps CSS properties to values.
 * `false`, `null` and `undefined` leave an attribute out.
 * @typedef {{ [name: string]: string | number | boolean | null | undefined | Record<string, string | number> | ((event: any) => unknown) }} Props
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {Child[]} children
 */
export function h(tag, props = {}, ...children) {
  return fill(document.createElement(tag), props, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {Child[]} children
 */
export function svg(tag, props = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);
}

/**
 * Replaces the children of `parent`, and carries over the focus and which `<details id>` are open.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function redraw(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const twins = focused ? twinsOf(focused, parent) : [];
  const opened = [...parent.querySelectorAll("details[id][open]")].map((details) => details.id);
  parent.replaceChildren(...nodes(children));
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  if (focused)
    twinsOf(focused, parent)[twins.indexOf(/** @type {HTMLElement} */ (focused))]?.focus({ preventScroll: true });
}

/**
 * The elements that stand for the same thing as `element`.
 * @param {Element} element
 * @param {Element} parent
 */
function twinsOf(element, parent) {
  const name = (/** @type {Element} */ one) => one.id || one.getAttribute("href");
  const alike = /** @type {NodeListOf<HTMLElement>} */ (parent.querySelectorAll(element.localName));
  return [...alike].filter((other) => name(other) === name(element));
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Props} props
 * @param {Child[]} children
 */
function fill(element, props, children) {
  for (const [name, value] of Object.entries(props)) {
    if (value === false || value === null || value === undefined) continue;
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (typeof value === "object")
      for (const [key, to] of Object.entries(value)) element.style.setProperty(key, `${to}`);
    else element.setAttribute(name, value === true ? "" : `${value}`);
  }
  for (const node of nodes(children)) element.append(node);
  return element;
}

/**
 * @param {Iterable<Child>} children
 * @returns {Generator<Node | string>}
 */
function* nodes(children) {
  for (const child of children) {
    if (child === false || child === null || child === undefined) continue;
    if (child instanceof Node) yield child;
    else if (typeof child === "object") yield* nodes(child);
    else yield `${child}`;
  }
}
