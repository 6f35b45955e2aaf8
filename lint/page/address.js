// The page's address holds the view, so that it can be reloaded, sent, and gone back to:
// #models/ship.dat?rule=hole&hide=note&search=ship&theme=dark

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    // A "%" that was typed as itself.
    return text;
  }
}

/** @returns {Bookmark} */
function bookmarkInAddress() {
  const [path, ...query] = location.hash.slice(1).split("?");
  const options = new URLSearchParams(query.join("?"));
  return {
    path: decoded(path),
    rules: options.getAll("rule"),
    hiddenLevels: options.getAll("hide"),
    search: options.get("search") || "",
    theme: options.get("theme") || "",
  };
}

/** @param {Bookmark} bookmark */
function hashOf({ path, rules, hiddenLevels, search, theme }) {
  const options = [...rules.map((rule) => ["rule", rule]), ...hiddenLevels.map((level) => ["hide", level]),
    ["search", search], ["theme", theme]];
  const query = String(new URLSearchParams(options.filter(([, value]) => value)));
  return `#${encodeURI(path).replace(/\?/g, "%3F")}${query && "?"}${query}`;
}

export class Address {
  /**
   * @param {(bookmark: Bookmark, isLink: boolean) => void} onFollow Told of the first address, and of each link, Back
   *   and Forward.
   */
  constructor(onFollow) {
    this.onFollow = onFollow;
    this.isKeyHeld = false;
    /** @type {(() => void) | null} */
    this.postponed = null;
    /** The present step of the history was made by a search that is still being typed. */
    this.isSearchStep = false;
    window.addEventListener("hashchange", () => this.follow(history.state === null));
    // A held key runs through files faster than browsers let the history change.
    document.addEventListener("keydown", ({ repeat }) => (this.isKeyHeld = repeat), true);
    document.addEventListener("keyup", () => {
      this.isKeyHeld = false;
      this.postponed?.();
    });
  }

  /** @param {boolean} isFromOutside Back and Forward leave the theme alone. */
  follow(isFromOutside) {
    const bookmark = bookmarkInAddress();
    this.isSearchStep = false;
    this.onFollow(isFromOutside ? bookmark : { ...bookmark, theme: "" }, history.state === null);
  }

  /**
   * Another file is a new step in the history. The files that one search passes through are one step together.
   * @param {Bookmark} bookmark @param {Cause} cause
   */
  record(bookmark, cause) {
    this.postponed = this.isKeyHeld ? () => this.record(bookmark, cause) : null;
    if (this.postponed) {
      return;
    }
    this.isSearchStep = this.isSearchStep && cause === "search";
    if (cause === "address" || this.isSearchStep || bookmark.path === bookmarkInAddress().path) {
      history.replaceState("visited", "", hashOf(bookmark));
    } else {
      history.pushState("visited", "", hashOf(bookmark));
      this.isSearchStep = cause === "search";
    }
  }
}
