// The page in the preview's panel: the report's viewer, fed by the extension.
import { byId } from "../../../page/dom.js";
import { Viewer } from "../../../page/viewer/viewer.js";

const extension = acquireVsCodeApi();

/** @param {string} text Empty for none. */
function showNotice(text) {
  byId("notice").textContent = text;
  byId("notice").hidden = !text;
}

class Page {
  constructor() {
    /** @type {Map<number, string>} Those of the scene in view. */
    this.pictures = new Map();
    /** The model that the camera is set for. */
    this.uri = "";
    this.line = 0;
    this.viewer = new Viewer(byId("viewer"), {
      packedPicture: (number) => this.pictures.get(number) ?? "",
      onPick: (picked) => {
        this.line = picked ? picked.line : 0;
        if (picked) {
          extension.postMessage({ kind: "pick", line: picked.line });
        }
      },
    });
    addEventListener("message", ({ data }) => this.receive(data));
    addEventListener("keydown", (event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey) {
        this.viewer.shortcuts[event.key.toLowerCase()]?.();
      }
    });
    new MutationObserver(() => this.followTheme()).observe(document.body, { attributeFilter: ["class"] });
    this.followTheme();
    this.sayReady(true);
  }

  followTheme() {
    const isLight = document.body.matches(".vscode-light, .vscode-high-contrast-light");
    document.documentElement.classList.toggle("dark", !isLight);
    this.viewer.redraw();
  }

  /** @param {boolean} isBlank */
  sayReady(isBlank) {
    extension.postMessage({ kind: "ready", isBlank, pictures: [...this.pictures.keys()] });
  }

  /** @param {ToPage} message */
  receive(message) {
    if (message.kind === "show") {
      this.show(message.uri, message.preview).finally(() => this.sayReady(false));
    } else if (message.kind === "light" && message.line !== this.line) {
      // A click's own line comes back here, and to light it again would lose the spot that was clicked.
      this.line = message.line;
      this.viewer.lightLine(this.line);
    }
  }

  /** @param {string} uri @param {Preview} preview */
  async show(uri, preview) {
    if ("absence" in preview) {
      showNotice(preview.absence);
      return;
    }
    const numbers = preview.scene.textures.flatMap(({ picture }) => picture ?? []);
    this.pictures = new Map(numbers.map((number) => [number, this.pictures.get(number) ?? preview.pictures[number]]));
    await this.viewer.show(preview.scene, { keepCamera: uri === this.uri });
    this.uri = uri;
    this.viewer.lightLine(this.line);
    showNotice("");
  }
}

try {
  new Page();
} catch (error) {
  showNotice(/** @type {Error} */ (error).message);
}
