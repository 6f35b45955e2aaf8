// The panel beside the text, which shows the model that is being edited.
import * as vscode from "vscode";

import { isServed } from "./server.js";

/** @param {vscode.Webview} webview @param {vscode.Uri} folder */
function pageFor(webview, folder) {
  const address = (/** @type {string} */ name) => webview.asWebviewUri(vscode.Uri.joinPath(folder, name));
  return `<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; script-src ${webview.cspSource}; style-src ${webview.cspSource}">
    <link rel="stylesheet" href="${address("page.css")}"></head>
    <body><div id="viewer"></div><p id="notice" role="status"></p><script src="${address("page.js")}"></script></body>
    </html>`;
}

export class PreviewPanel {
  /**
   * @param {vscode.Uri} extension
   * @param {import("./server.js").Server} server
   * @param {vscode.TextEditor} editor
   */
  constructor(extension, server, editor) {
    this.server = server;
    this.editor = editor;
    this.isStale = true;
    /** @type {number[] | null} The pictures that the page holds. Null while it is loading or drawing. */
    this.held = null;
    this.isClosed = false;
    // An editor without the focus shows no cursor.
    this.pickedLine = vscode.window.createTextEditorDecorationType({
      isWholeLine: true,
      backgroundColor: new vscode.ThemeColor("editor.selectionBackground"),
    });

    const folder = vscode.Uri.joinPath(extension, "dist");
    this.panel = vscode.window.createWebviewPanel("datlint.preview", "3D Preview",
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, retainContextWhenHidden: true, localResourceRoots: [folder] });
    const subscriptions = vscode.Disposable.from(
      this.pickedLine,
      this.panel.webview.onDidReceiveMessage((message) => this.receive(message)),
      this.panel.onDidChangeViewState(() => this.update()),
      vscode.window.onDidChangeActiveTextEditor((active) => this.follow(active)),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor, kind }) => {
        if (kind === vscode.TextEditorSelectionChangeKind.Keyboard ||
            kind === vscode.TextEditorSelectionChangeKind.Mouse) {
          textEditor.setDecorations(this.pickedLine, []);
        }
        if (textEditor === vscode.window.activeTextEditor) {
          this.follow(textEditor);
        }
      }));
    this.panel.onDidDispose(() => {
      this.isClosed = true;
      subscriptions.dispose();
    });
    this.panel.webview.html = pageFor(this.panel.webview, folder);
  }

  /** @param {ToPage} message */
  send(message) {
    if (!this.isClosed) {
      this.panel.webview.postMessage(message);
    }
  }

  /** @param {FromPage} message */
  receive(message) {
    if (message.kind === "pick") {
      this.goTo(message.line);
      return;
    }
    this.held = message.pictures;
    // A page is loaded afresh when its panel moves to another window.
    this.isStale = this.isStale || message.isBlank;
    this.update();
  }

  /** @param {vscode.TextEditor | undefined} editor */
  follow(editor) {
    if (!editor || !isServed(editor.document)) {
      return;
    }
    this.isStale = this.isStale || editor.document !== this.editor.document;
    this.editor = editor;
    this.light();
    this.update();
  }

  light() {
    this.send({ kind: "light", line: this.editor.selection.active.line + 1 });
  }

  /** @param {vscode.Uri} uri A model that has been checked again. */
  refresh(uri) {
    this.isStale = this.isStale || uri.toString() === this.editor.document.uri.toString();
    // Also once the language of a file that has just been opened is known.
    this.follow(vscode.window.activeTextEditor === this.editor ? undefined : vscode.window.activeTextEditor);
    this.update();
  }

  /** One scene at a time, so that none piles up while the user types faster than the page draws. */
  async update() {
    const { held, editor: { document } } = this;
    if (!this.isStale || !held || this.isClosed || !this.panel.visible) {
      return;
    }
    this.isStale = false;
    this.held = null;
    this.panel.title = `3D: ${document.uri.path.split("/").pop()}`;
    const preview = await this.server.previewOf(document, held);
    this.light();
    this.send({ kind: "show", uri: document.uri.toString(), preview });
  }

  /**
   * The focus stays in the panel, or the viewer's keys would be typed into the model.
   * @param {number} line From 1.
   */
  async goTo(line) {
    const { document, viewColumn } = this.editor;
    const selection = new vscode.Range(line - 1, 0, line - 1, 0);
    this.editor = await vscode.window.showTextDocument(document, { viewColumn, selection, preserveFocus: true });
    this.editor.setDecorations(this.pickedLine, [selection]);
  }
}
