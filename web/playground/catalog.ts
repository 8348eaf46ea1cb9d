// What the site's build tells the page. Every address is relative to the page.

import type { Download } from "../site/download";

export interface Example {
  /** Its folder in examples/. */
  name: string;
  title: string;
  summary: string;
  tags: readonly string[];
  picture: string;
  zip: Download;
}

export interface Catalog {
  /** The page of the game's frame. */
  frame: string;
  api: Download;
  /** The files of the web kit, by their names there without any .gz. */
  kit: Record<string, Download>;
  examples: readonly Example[];
  /** The main.lua of a new game. */
  starter: string;
  /** An archive of Molt's source, if the site was built in a Git checkout. */
  source?: string;
}
