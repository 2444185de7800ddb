let last = 0;

/** What has been answered but not yet acknowledged. It outlives the tab. */
export class Outbox<Entry extends { key: string }> {
  private readonly prefix: string;

  constructor(name: string) {
    this.prefix = `blindpair.outbox.${name}.`;
  }

  /** Each entry has a storage key of its own, so that two tabs cannot overwrite each other. */
  add(entry: Entry) {
    last = Math.max(Date.now(), last + 1);
    localStorage.setItem(this.prefix + entry.key, JSON.stringify({ at: last, entry }));
  }

  remove(key: string) {
    localStorage.removeItem(this.prefix + key);
  }

  /** Oldest first. */
  entries(): Entry[] {
    return Object.keys(localStorage)
      .filter((name) => name.startsWith(this.prefix))
      .flatMap((name) => localStorage.getItem(name) ?? [])
      .map((text) => JSON.parse(text) as { at: number; entry: Entry })
      .sort((a, b) => a.at - b.at)
      .map(({ entry }) => entry);
  }
}

/** crypto.randomUUID is missing from pages served over plain HTTP on a local network. */
export function randomKey() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const hex = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
