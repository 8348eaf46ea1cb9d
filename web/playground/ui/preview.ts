// What the editor's place shows for a file that isn't text.

import { describeSize, extensionOf } from "../project/files";
import { element } from "./dom";

/** Never SVG or HTML: at a blob's address, their scripts would have this page's origin. */
const TYPES = new Map([
  ...["png", "jpeg", "gif", "webp", "bmp"].map((name) => [name, `image/${name}`] as const),
  ...["wav", "ogg", "flac"].map((name) => [name, `audio/${name}`] as const),
  ["jpg", "image/jpeg"],
  ["opus", "audio/ogg"],
  ["mp3", "audio/mpeg"],
]);

export class Preview {
  private url: string | undefined;

  constructor(private readonly box: HTMLElement) {}

  show(path: string, content: Uint8Array): void {
    this.hide();
    const facts = element("p", {}, `${path} · ${describeSize(content.length)}`);
    const type = TYPES.get(extensionOf(path));
    if (type) {
      this.url = URL.createObjectURL(new Blob([content.slice()], { type }));
      const isImage = type.startsWith("image/");
      const shown = isImage ? element("img", { alt: path }) : element("audio", { controls: "" });
      shown.src = this.url;
      shown.onload = () => {
        const { naturalWidth, naturalHeight } = shown as HTMLImageElement;
        facts.append(` · ${naturalWidth}×${naturalHeight}`);
        // Pixel art is too small to see at its own size.
        const zoom = Math.floor(Math.min(8, 400 / naturalWidth, 300 / naturalHeight));
        if (zoom > 1)
          Object.assign(shown.style, { width: `${zoom * naturalWidth}px`, imageRendering: "pixelated" });
      };
      shown.onerror = () => shown.replaceWith(element("p", {}, "This browser can't read it."));
      const hint = element("p", { class: "dim" }, "Drop a file of the same name here to replace it.");
      this.box.append(shown, facts, hint);
    } else this.box.append(facts);
    this.box.hidden = false;
  }

  hide(): void {
    if (this.url) URL.revokeObjectURL(this.url);
    this.url = undefined;
    this.box.replaceChildren();
    this.box.hidden = true;
  }
}
