import * as vscode from "vscode";

import { claimModels } from "./claim.js";
import { PreviewPanel } from "./preview.js";
import { isServed, Server } from "./server.js";

/** @type {Server | undefined} */
let server;

/** @param {vscode.ExtensionContext} context */
export function activate(context) {
  /** @type {PreviewPanel | undefined} */
  let preview;
  const running = new Server(context, (uri) => preview?.refresh(uri));
  server = running;

  /** @param {vscode.Uri} [uri] That of the editor whose button was pressed. */
  const openPreview = (uri) => {
    const editor = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors].find(
      (each) => each && isServed(each.document) && (!uri || each.document.uri.toString() === uri.toString()));
    if (preview && !preview.isClosed) {
      preview.panel.reveal(undefined, true);
      preview.follow(editor);
    } else if (editor) {
      preview = new PreviewPanel(context.extensionUri, running, editor);
    }
  };

  context.subscriptions.push(
    running.log,
    claimModels(),
    vscode.workspace.onDidOpenTextDocument(() => running.startIfNeeded()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => running.restart()),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("datlint") && running.restart()),
    vscode.commands.registerCommand("datlint.restart", () => running.restart()),
    vscode.commands.registerCommand("datlint.preview", openPreview));
  running.startIfNeeded();
}

export function deactivate() {
  return server?.stop();
}
