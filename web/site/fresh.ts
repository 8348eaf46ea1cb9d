// A browser may show a page from its cache long after the site was updated: for years, if the host kept the
// dates that a zip gave its files. All else is asked for by a hash in the page, so only the page needs checking.

/** The version in the manifest of the page as the host has it now. It also renews the cache's copy. */
async function latestVersion(): Promise<unknown> {
  const response = await fetch(location.href, { cache: "reload" });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const manifest = JSON.parse(page.getElementById("manifest")?.textContent ?? "") as { version?: unknown };
  return manifest.version;
}

/** Resolves if this page is the latest, or that can't be told. Otherwise it goes to the latest, and never does. */
export async function ensureFresh(version: string): Promise<void> {
  const latest = await latestVersion().catch(() => version);
  const url = new URL(location.href);
  // An address that already has the version has been tried, so going there again would never end.
  if (typeof latest !== "string" || latest === version || url.searchParams.get("v") === latest) return;
  url.searchParams.set("v", latest);
  location.replace(url);
  await new Promise(() => undefined);
}
