/**
 * Builds an element. Strings among the children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flatMap(nodesOf));
  return element;
}

/**
 * @param {Record<string, string>} attributes
 * @param {(event: Event) => unknown} onClick
 * @param {(Node | string)[]} children
 */
export function button(attributes, onClick, ...children) {
  const element = make("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * Builds an icon or a peg from the page's SVG sprite.
 * @param {string} id
 * @param {string} className
 */
export function sprite(id, className) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("class", className);
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "use")).setAttribute("href", `#${id}`);
  return svg;
}

/**
 * Finds an element that the template must contain, and throws if it is missing.
 * @param {string} selector
 * @param {ParentNode} root
 */
export function find(selector, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return element;
}

/**
 * Marks a name inside a sentence, so that `make` and `setText` hide it from page translators.
 * @param {string} name
 */
export const asName = (name) => `\u2068${name}\u2069`;

/**
 * @param {Node | string} child
 * @returns {Node[]}
 */
function nodesOf(child) {
  if (typeof child !== "string") return [child];
  return child.split(/\u2068(.*?)\u2069/).flatMap((part, index) => {
    if (index % 2) return make("bdi", { translate: "no" }, part);
    return part ? new Text(part) : [];
  });
}

/**
 * What `redraw` last drew. A page translator changes the DOM, so that cannot be compared with.
 * @type {WeakMap<Element, Node[]>}
 */
const lastDrawn = new WeakMap();

/**
 * Replaces the children only if they differ from those last drawn. That keeps the focus, the scroll
 * position and any page translation, and a screen reader does not repeat itself.
 * It returns whether they were replaced.
 * @param {Element} element
 * @param {(Node | string)[]} children
 * @returns {boolean}
 */
export function redraw(element, ...children) {
  const nodes = children.flatMap(nodesOf);
  const old = lastDrawn.get(element) ?? [...element.childNodes];
  const isNew = old.length !== nodes.length || old.some((node, at) => !node.isEqualNode(nodes[at]));
  const copies = nodes.map((node) => node.cloneNode(true));
  lastDrawn.set(element, copies);
  if (isNew) element.replaceChildren(...nodes);
  return isNew;
}

/** @type {(element: Element, text: string) => void} */
export const setText = redraw;

/** @type {WeakMap<Element, number>} */
const holds = new WeakMap();

/**
 * Ignores taps on something that has just appeared, as they were aimed at what was there before.
 * The default is long enough to cover the second half of a double tap.
 * @param {Element} element
 * @param {number} ms
 */
export function blockTaps(element, ms = 400) {
  clearTimeout(holds.get(element));
  element.classList.add("taps-blocked");
  const timer = setTimeout(() => element.classList.remove("taps-blocked"), ms);
  holds.set(element, timer);
}

/** How long a player may take to notice a change that came over the network. */
export const REACTION_MS = 1200;

/**
 * Shows or hides a control. One that appears ignores taps briefly, since it may be under a finger.
 * @param {Element} control
 * @param {boolean} shown
 */
export function reveal(control, shown) {
  if (shown && control.hasAttribute("hidden")) blockTaps(control, REACTION_MS);
  control.toggleAttribute("hidden", !shown);
}

/** The JSON that the view embedded in the page for its script. */
export function pageState() {
  return JSON.parse(find("#state").textContent ?? "");
}
