// Has the browser decode an SVG so that it is measured and stretched as src/media/svg_module.cpp does it.
//
// A drawing is only ever a parsed document with no window, or an <img>. Neither runs scripts or fetches anything.

const NAMESPACE = "http://www.w3.org/2000/svg";
const XLINK = "http://www.w3.org/1999/xlink";
/** What librsvg passes over. A foreignObject would also keep some browsers from giving the pixels. */
const LEFT_OUT = "script, foreignObject, animate, animateMotion, animateTransform, set";
const LONGEST_SIDE = 8192;
/** In pixels. librsvg's default font has 12. */
const UNITS = new Map(
  Object.entries({ "": 1, px: 1, in: 96, cm: 96 / 2.54, mm: 96 / 25.4, pt: 96 / 72, pc: 16, em: 12, ex: 6 }),
);

interface Size {
  width: number;
  height: number;
}

/** Its size is its own, which need not be whole or within limits. */
export interface Drawing extends Size {
  image: HTMLImageElement;
}

/** Throws in librsvg's form, which the engine takes apart: "error on line 3 of data: CAUSE". */
function parse(text: string): SVGElement {
  const parsed = new DOMParser().parseFromString(text, "image/svg+xml");
  const fault = parsed.querySelector("parsererror");
  if (fault) {
    const report = (fault.querySelector("div") ?? fault).textContent.replaceAll(`{${NAMESPACE}}`, "");
    const line = /line (?:number )?(\d+)/i.exec(report)?.[1] ?? 1;
    const cause = /(?:column \d+|Parsing Error): (.+)/.exec(report)?.[1] ?? "it is not well-formed XML";
    throw new Error(`error on line ${line} of data: ${cause}`);
  }
  const root: Element = parsed.documentElement;
  if (root.localName === "svg" && root instanceof SVGElement) return root;
  if (root.localName !== "svg" || root.namespaceURI !== null || root.hasAttribute("xmlns"))
    throw new Error("its first element is not <svg>");
  // Browsers insist on the namespace, and librsvg doesn't.
  return parse(new XMLSerializer().serializeToString(root).replace("<svg", `<svg xmlns="${NAMESPACE}"`));
}

/** Undefined for a length that depends on where the drawing is put, such as a percentage. */
function statedLength(root: SVGElement, side: keyof Size): number | undefined {
  const [, number, unit = ""] =
    /^\s*(\+?[\d.]+(?:e[-+]?\d+)?)(\S*)\s*$/i.exec(root.style[side] || (root.getAttribute(side) ?? "")) ?? [];
  const length = Number(number) * (UNITS.get(unit.toLowerCase()) ?? NaN);
  return Number.isNaN(length) ? undefined : length;
}

function viewBoxOf(root: SVGElement): Size | undefined {
  const [, , width = 0, height = 0] = (root.getAttribute("viewBox") ?? "")
    .trim()
    .split(/[\s,]+/)
    .map(Number);
  return width > 0 && height > 0 ? { width, height } : undefined;
}

function setSize(element: SVGElement, size: Size): void {
  for (const side of ["width", "height"] as const) {
    element.style.removeProperty(side);
    element.setAttribute(side, String(size[side]));
  }
}

/** A drawing of `size` that holds a copy of `root`, laid out in `viewport`. */
function framed(root: SVGElement, viewport: Size, size: Size): SVGElement {
  const frame = root.ownerDocument.createElementNS(NAMESPACE, "svg");
  const copy = frame.appendChild(root.cloneNode(true) as SVGElement);
  setSize(copy, viewport);
  for (const place of ["x", "y"]) copy.removeAttribute(place); // which mean nothing on a root
  copy.setAttribute("overflow", "visible");
  frame.setAttribute("viewBox", `0 0 ${size.width} ${size.height}`);
  return frame;
}

/** Its view box is stretched over whatever it is drawn in. */
async function asImage(root: SVGElement, { width, height }: Size): Promise<HTMLImageElement> {
  // Browsers round an image's size, each in its own way.
  const whole = (length: number) => Math.min(Math.max(Math.round(length), 1), LONGEST_SIDE);
  setSize(root, { width: whole(width), height: whole(height) });
  root.setAttribute("preserveAspectRatio", "none");
  const image = new Image();
  // Unlike decode(), this doesn't wait for a page that isn't being shown.
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = () => reject(new Error("the browser can't decode it"));
    image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(new XMLSerializer().serializeToString(root))}`;
  });
  return image;
}

/** RGBA with straight alpha. */
export function rasterize(image: HTMLImageElement, width: number, height: number): Uint8ClampedArray {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  try {
    const context = canvas.getContext("2d", { willReadFrequently: true });
    if (!context) throw new Error("out of memory");
    context.drawImage(image, 0, 0, width, height);
    return context.getImageData(0, 0, width, height).data;
  } finally {
    canvas.width = canvas.height = 0; // frees its pixels without waiting for the collector
  }
}

/** How many columns and rows reach to the last pixel with that much alpha. */
function inkedSize(image: HTMLImageElement, { width, height }: Size, leastAlpha: number): Size {
  const pixels = rasterize(image, width, height);
  const ink = { width: 0, height: 0 };
  for (let at = 0; at < width * height; ++at) {
    if ((pixels[4 * at + 3] ?? 0) < leastAlpha) continue;
    ink.width = Math.max(ink.width, (at % width) + 1);
    ink.height = Math.floor(at / width) + 1;
  }
  return ink;
}

/** A browser measures only what is in the page, so this looks at pixels: coarsely, and then closely. */
async function reachOf(root: SVGElement, viewport: Size): Promise<Size> {
  const COARSENESS = 16;
  const all = { width: LONGEST_SIDE, height: LONGEST_SIDE };
  const small = { width: all.width / COARSENESS, height: all.height / COARSENESS };
  const rough = inkedSize(await asImage(framed(root, viewport, all), all), small, 1);
  const near = { width: (rough.width + 1) * COARSENESS, height: (rough.height + 1) * COARSENESS };
  const ink = inkedSize(await asImage(framed(root, viewport, near), near), near, 1);
  return ink.width > 0 ? ink : viewport;
}

async function ownSize(root: SVGElement, box: Size | undefined): Promise<Size> {
  const width = statedLength(root, "width");
  const height = statedLength(root, "height");
  if (width !== undefined && height !== undefined) return { width, height };
  if (box && width) return { width, height: (width * box.height) / box.width };
  if (box && height) return { width: (height * box.width) / box.height, height };
  if (box) return box;
  const reach = await reachOf(root, { width: width ?? 300, height: height ?? 150 });
  return { width: width ?? reach.width, height: height ?? reach.height };
}

export async function decodeDrawing(text: string): Promise<Drawing> {
  const root = parse(text);
  for (const element of root.querySelectorAll(LEFT_OUT)) element.remove();
  // An image from outside isn't fetched, but a browser would draw a sign in its place.
  for (const image of root.querySelectorAll("image"))
    if (!/^\s*data:/i.test(image.getAttribute("href") ?? image.getAttributeNS(XLINK, "href") ?? ""))
      image.remove();
  const box = viewBoxOf(root);
  const size = await ownSize(root, box);
  if (!box) root.setAttribute("viewBox", `0 0 ${size.width} ${size.height}`);
  // A view box of another shape is fitted to the drawing's own size first, and only then stretched.
  const fits = !box || Math.abs((box.width * size.height) / (box.height * size.width) - 1) < 1e-6;
  return { ...size, image: await asImage(fits ? root : framed(root, size, size), size) };
}
