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
  element.append(...children);
  return element;
}

/**
 * @param {Record<string, string>} attributes
 * @param {() => unknown} onClick
 * @param {(Node | string)[]} children
 */
export function button(attributes, onClick, ...children) {
  const element = make("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * A drawing from the page's sprite.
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
 * An element that the template is known to hold.
 * @param {string} selector
 * @param {ParentNode} root
 */
export function find(selector, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return element;
}

/**
 * Leaves equal text alone, so a screen reader does not say it again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Replaces the children only if they would look different, which keeps focus and scrolling.
 * @param {Element} element
 * @param {Node[]} children
 * @returns {boolean} whether it did
 */
export function redraw(element, ...children) {
  const old = [...element.childNodes];
  if (
    old.length === children.length &&
    old.every((node, index) => node.isEqualNode(children[index]))
  )
    return false;
  element.replaceChildren(...children);
  return true;
}

/** What the server put in the page for its script. */
export function pageState() {
  return JSON.parse(find("#state").textContent ?? "");
}
